// The table of functions that the Go runtime needs for its own tracebacks (pclntab), and that
// stripping therefore leaves in. It reads the formats of Go 1.18 and later.
#pragma once

#include "lib/symbols/sources.h"

#include <libelf.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct GoTable GoTable;

typedef struct {
    const char *name;    // borrowed from the file
    uint32_t frame_size; // how far it has lowered the stack pointer, at the address asked for
    bool is_outermost;   // the runtime's tracebacks end here
    bool switches_stack; // it sets the stack pointer, so `frame_size` may not hold
} GoFunction;

// NULL if the file has no such table. `elf` must outlive the result.
GoTable *go_table_new(Elf *elf);
void go_table_free(GoTable *table);

bool go_table_is_before_1_20(const GoTable *table);
bool go_table_find(const GoTable *table, uint64_t address, GoFunction *function);

// As symbols_lookup, but 0 if the table has no lines for the address.
size_t go_table_sources(const GoTable *table, uint64_t address,
                        SourceFrame frames[SYMBOLS_MAX_INLINE_DEPTH]);
