// What a PLT stub calls. Stubs have no symbols, and linkers lay them out in many ways, so this
// reads the stub's jump and finds the relocation of the GOT slot that it goes through.
#pragma once

#include <libelf.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *symbol; // borrowed from the file; NULL for an ifunc of the same file
    uint64_t resolver;  // the address of that ifunc's symbol
} PltTarget;

// False if `address` is in no stub. Knows x86-64, i386 and arm64.
bool plt_target(Elf *elf, uint64_t address, PltTarget *target);
