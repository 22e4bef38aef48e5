// Finds a thread's callers from its registers and a copy of its stack. It does no I/O of its own
// and trusts none of its input.
#pragma once

#include "bpf/unwind/thread_state.h"

enum {
    UNWIND_MAX_FRAMES = 4096
};

typedef struct {
    uint64_t address; // of the running instruction, or of the last byte of the call
    uint64_t sp;
    void *mapping; // NULL only for a leaf that is in none
    bool is_in_file;
} UnwoundFrame;

typedef struct {
    UnwoundFrame frames[UNWIND_MAX_FRAMES]; // the leaf first
    size_t depth;                           // at least 1
    Counter outcome;
    bool may_go_on_elsewhere; // it stopped where a frame pointer leads out of the copy
    uint64_t missed_frame;    // the word below the return address that the copy lacked; or 0
} Unwound;

void unwind(const ThreadState *thread, const CodeFinder *finder, Unwound *result);
