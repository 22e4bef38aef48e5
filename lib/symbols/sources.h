// From an address to functions, inlined calls, files and lines, by DWARF.
#pragma once

#include <elfutils/libdw.h>
#include <stdint.h>

typedef struct {
    const char *function; // demangled; NULL if nothing covers the address
    const char *file;     // NULL if unknown
    uint32_t line;
} SourceFrame;

enum {
    SYMBOLS_MAX_INLINE_DEPTH = 64
};

typedef struct Sources Sources;

// `dwarf` must outlive the result.
// So must `path`, that of the program, beside which split DWARF may lie.
Sources *sources_new(Dwarf *dwarf, const char *path);
void sources_free(Sources *sources);

// As symbols_lookup, but frames[0].function is NULL where DWARF has no function.
size_t sources_lookup(Sources *sources, uint64_t address,
                      SourceFrame frames[SYMBOLS_MAX_INLINE_DEPTH]);
