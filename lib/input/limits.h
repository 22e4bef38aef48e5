// What the readers refuse. Each limit is far above real use; docs/formats.md lists them.
#pragma once

#include "lib/error.h"

#include <stdint.h>

#define MIB (UINT64_C(1) << 20)

#define LIMIT_STREAM_BYTES (65536 * MIB) // a file that is read by lines, after decompression
#define LIMIT_WHOLE_BYTES (512 * MIB)    // a file that is read whole, after decompression
#define LIMIT_COUNTERS_BYTES (64 * MIB)
#define LIMIT_LINE_BYTES (512 * MIB)
#define LIMIT_KEPT_LINE_BYTES (64 * MIB) // once its long names are shortened
#define LIMIT_MEMORY_BYTES (2048 * MIB)  // the distinct stacks, or one decoded document
#define LIMIT_FRAMES (UINT64_C(1) << 31) // in all samples together
#define LIMIT_COUNT 1e15                 // samples of one stack; a double holds it exactly

enum {
    LIMIT_STACK_DEPTH = 1 << 18,
    LIMIT_IDLE_BYTES = 64 << 20, // in a row that hold no sample
    LIMIT_NAME_BYTES = 1 << 18,  // a longer one is shortened, not refused
    LIMIT_JSON_NESTING = 64,
    LIMIT_COMPRESSION_LAYERS = 3,
};

// Replaces the middle of a text longer than `limit` with dots, and returns the new length. More
// text may be appended and shortened again, with the same result as if it had been there at once.
size_t limits_shorten(char *text, size_t length, size_t limit);

// Memory that a file makes us hold. GLib aborts when an allocation fails, so whoever allocates
// through it says so here first, and is refused while there is still room to report that.
typedef struct {
    uint64_t used;
    uint64_t checked; // there is known to be room for this much
} Budget;

// The error names no file: the caller knows the place.
bool budget_spend(Budget *budget, uint64_t bytes, GError **error);

// Gives back what was spent.
void budget_refund(Budget *budget, uint64_t bytes);

// The error for an allocation that failed. Returns false.
bool budget_out_of_memory(GError **error);
