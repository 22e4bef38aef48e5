// Puts a script's frames among the native ones, each below the native frame that runs it.
#pragma once

#include "bpf/script/functions.h"
#include "bpf/script/python.h"
#include "bpf/unwind/unwind.h"

typedef struct {
    const struct script_frame *frames; // the leaf first
    size_t count;
    enum script_outcome outcome;
} ScriptStack;

typedef struct {
    const Location *location;
    size_t host; // the index of the native frame that runs it, or the native stack's depth
} WovenFrame;

typedef struct {
    WovenFrame frames[MAX_SCRIPT_FRAMES]; // the leaf first
    size_t count;
    // SCRIPT_TORN too if a function is unknown, or the interpreter runs frames that were not found.
    enum script_outcome outcome;
} Weave;

void weave(const ScriptStack *script, const Unwound *native, const InterpreterFile *interpreter,
           ScriptFunctions *functions, Weave *result);
