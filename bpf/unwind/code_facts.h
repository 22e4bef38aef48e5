// What the instructions around an address say about code that has no unwind rules.
#pragma once

#include "bpf/unwind/arch.h"

typedef struct {
    // Fills all of `bytes`, or returns false.
    bool (*read)(void *context, uint64_t address, uint8_t *bytes, size_t size);
    void *context;
    uint64_t low, high; // the code that it may read
    bool low_is_start;  // of the function
} CodeSource;

typedef struct {
    bool is_known; // else the code could not be read, and nothing here holds
    bool follows_call;
    int64_t call_distance; // from here to that call's target; 0 if it is indirect
    FrameEdge edge;        // if this address is that of the running instruction
    bool returns_plainly;  // the rest of it only calls, moves the stack pointer and returns
    unsigned pushed_words; // on top of its return address, if so
    bool has_start;        // where its function starts is known
    bool keeps_frame;      // the nearest prologue before it sets a frame pointer up
    bool sets_up_at_entry; // and that is at its function's known start
    bool makes_no_room;    // nothing since that start lowers the stack pointer, but a push
    uint64_t reach;        // the distance back to that prologue, or to the end of other code
} CodeFacts;

CodeFacts code_facts_find(const Arch *arch, const CodeSource *source, uint64_t address);
