// Address ranges with a value each, which may nest: fill it, then look addresses up.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Ranges Ranges;

Ranges *ranges_new(void);
void ranges_free(Ranges *ranges);

// `end` is one past the last byte. Of equal ranges, the one with the lowest value is found.
void ranges_add(Ranges *ranges, uint64_t start, uint64_t end, uint64_t value);

// The value of the innermost range that holds `address`.
bool ranges_find(Ranges *ranges, uint64_t address, uint64_t *value);
