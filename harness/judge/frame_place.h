// Takes a frame apart into its function and its place, which many tools write as one text.
#pragma once

#include "harness/model/spelling.h"
#include "lib/profile.h"

typedef struct {
    char *name;          // without parameters or type arguments; NULL if the frame has none
    char *file;          // may be NULL
    uint32_t named_line; // one that is part of the frame's name; else 0
    bool is_trampoline;  // CPython's stub for a function, as a perf map names it
} FramePlace;

// The caller frees both texts.
FramePlace frame_place(Spellings spellings, const Frame *frame);

// Whether its module or its file shows that it is machine code from a file.
bool frame_is_in_binary(const Frame *frame);
