// The parts of a thread's stack memory that were copied when it was sampled.
#pragma once

#include "lib/counter_names.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t start, end;
} AddressRange;

typedef struct {
    uint64_t address;
    size_t size;
    size_t position; // of its first byte in StackCopy.bytes
} StackPiece;

typedef struct {
    const uint8_t *bytes;
    const StackPiece *pieces;
    size_t piece_count;
    AddressRange omitted[2]; // stack that was not copied: a gap, and what lies beyond the limit
    uint64_t linked_frame;   // where the frame pointers enter a second stack, copied too; or 0
} StackCopy;

// The unwinder's functions return the counter that a failure belongs in, or else this.
#define UNWIND_OK COUNTER_UNWIND_COMPLETE

// Reads a little-endian number of up to 8 bytes.
Counter stack_copy_read(const StackCopy *stack, uint64_t address, size_t size, uint64_t *value);
