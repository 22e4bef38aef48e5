// Puts a script's frames among the native ones, each below the native frame that runs it.
#pragma once

#include "bpf/script/functions.h"
#include "bpf/unwind/unwind.h"

typedef struct {
    const struct script_frame *frames; // the leaf first
    size_t count;
    enum script_outcome outcome;
} ScriptStack;

typedef struct {
    ScriptFunctions *functions;
    ScriptStack rest;
} Weave;

// Appends the frames that native frame `index` runs; with the stack's depth, all that are left.
// Returns how many. If a function is unknown, the script's stack ends there as torn.
size_t weave_take(Weave *weave, const Unwound *native, size_t index, const Location **locations);
