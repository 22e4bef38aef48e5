// From an address to functions, inlined calls, files and lines, by DWARF.
#pragma once

#include "lib/symbols/symbols.h"

typedef struct Sources Sources;

// `dwarf` must outlive the result.
// So must `path`, that of the program, beside which split DWARF may lie.
Sources *sources_new(Dwarf *dwarf, const char *path);
void sources_free(Sources *sources);

// As symbols_lookup, but frames[0].function is NULL where DWARF has no function.
size_t sources_lookup(Sources *sources, uint64_t address,
                      SourceFrame frames[SYMBOLS_MAX_INLINE_DEPTH]);
