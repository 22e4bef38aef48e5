// Where the entries and the names of a symbol table are.
#pragma once

#include <libelf.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    Elf_Data *entries;
    Elf_Data *names;
    Elf_Data *versions; // may be NULL
} SymbolData;

// `type` is SHT_SYMTAB or SHT_DYNSYM. The latter is found without section headers too.
bool symbol_data_find(Elf *elf, uint32_t type, SymbolData *data);
