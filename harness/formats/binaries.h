// Finds the file on this machine that a module of a profile stands for.
#pragma once

#include "lib/profile.h"
#include "lib/symbols/symbols.h"

typedef struct Binaries Binaries;

typedef struct {
    Symbols *symbols;
    Dwarf_CFI *unwind_tables; // of .eh_frame; may be NULL
    uint64_t first_address;   // of its first loaded segment
} Binary;

// `paths` are files to try besides the module's own path. It ends in NULL, or is NULL.
Binaries *binaries_new(const char *const *paths);
void binaries_free(Binaries *binaries);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Binaries, binaries_free)

// A module with a build id only ever gets a file that has it. NULL if there is none; else the
// result lives as long as `binaries`.
const Binary *binaries_find(Binaries *binaries, const Module *module);
