// Who is at fault for what went wrong in a recording: the profiler, for itself or for its workload,
// or the set-up.
#pragma once

#include "harness/run/recording.h"

typedef struct {
    Truth *truth;         // may be NULL
    char *broken;         // why there is no verdict; else NULL
    char *workload_fault; // each of these is a sentence, or NULL
    char *profiler_fault;
} Blame;

Blame blame_assign(const Recording *recording, const Target *target);

void blame_clear(Blame *blame);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Blame, blame_clear)
