// The parts of a thread's stack memory that were copied when it was sampled.
#pragma once

#include "bpf/shared.h"
#include "lib/counter_names.h"

#include <stdbool.h>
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
    const uint64_t *links;   // where the frame pointers enter further stacks, copied too
    size_t link_count;
    const struct return_probe *probes;
    size_t probe_count;
} StackCopy;

// The unwinder's functions return the counter that a failure belongs in, or else this.
#define UNWIND_OK COUNTER_UNWIND_COMPLETE

// Reads a little-endian number of up to 8 bytes.
Counter stack_copy_read(const StackCopy *stack, uint64_t address, size_t size, uint64_t *value);

// Whether the frame pointers enter another stack at this frame.
bool stack_copy_has_link(const StackCopy *stack, uint64_t frame);

// Where the frame with this CFA really returns to: `found`, unless a return probe has put it there.
uint64_t stack_copy_real_return(const StackCopy *stack, uint64_t cfa, uint64_t found);
