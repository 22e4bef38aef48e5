// CPython's line tables, which a program may have rewritten or cut short.
#pragma once

#include "bpf/script/shared.h"

#include <stddef.h>
#include <stdint.h>

// The line of the instruction that is `offset` bytes into a function; 0 if it has none.
uint32_t python_line(enum line_table_form form, const uint8_t *table, size_t size,
                     uint32_t first_line, int64_t offset);
