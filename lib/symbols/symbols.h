// Names for the code of one ELF file: from its symbol tables, its PLT, its DWARF, and the separate
// debug file or MiniDebugInfo that it points to. Each source is read when it is first needed.
#pragma once

#include "lib/error.h"
#include "lib/symbols/go_table.h"
#include "lib/symbols/sources.h"

#include <elfutils/libdw.h>
#include <stdint.h>

typedef struct Symbols Symbols;

// `elf` must outlive the result. `path` is where the file is or was, and `root` the folder that
// is "/" to its process (NULL for our own); both only guide the search for a debug file.
Symbols *symbols_new(Elf *elf, const char *path, const char *root);
void symbols_free(Symbols *symbols);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Symbols, symbols_free)

// The GNU build id in hex, or NULL.
const char *symbols_build_id(const Symbols *symbols);

// The ELF virtual address of the byte at `file_offset`; false if no loaded segment holds it.
bool symbols_address_of_offset(const Symbols *symbols, uint64_t file_offset, uint64_t *address);

// The function that covers an ELF virtual address, never merely the nearest; or NULL.
const char *symbols_function(Symbols *symbols, uint64_t address);

// Where that function starts, if a symbol table says so.
bool symbols_function_start(Symbols *symbols, uint64_t address, uint64_t *start);

// As symbols_function, with files and lines: the function first, then the calls inlined into it,
// outermost first. Returns how many it wrote, at least 1. All strings live as long as `symbols`.
size_t symbols_lookup(Symbols *symbols, uint64_t address,
                      SourceFrame frames[SYMBOLS_MAX_INLINE_DEPTH]);

// The bytes of DWARF that the first symbols_lookup would have to decompress; 0 if there are none,
// or once it is done. symbols_function gives the same outermost name and seldom needs any.
uint64_t symbols_lookup_cost(Symbols *symbols);

// The unwind tables of .debug_frame, here or in the debug file, or NULL; they live as long as
// `symbols`. No other section is decompressed for them.
Dwarf_CFI *symbols_debug_frame(Symbols *symbols);

// NULL unless the file holds Go code; it lives as long as `symbols`.
const GoTable *symbols_go_table(const Symbols *symbols);
