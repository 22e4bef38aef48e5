// Decides what runs, with what, and in which order. It does no I/O, and keeps no state.
#pragma once

#include "harness/run/setup/settings.h"

// The tasks of a run, in the order of its results: the controls of the runtimes and modes in use,
// or else `last_resort`, and then the repetitions of `cases`. Free the array, which is of Task.
GArray *plan_tasks(const RunSettings *settings, const Case *last_resort, const GPtrArray *cases);

// Batches that may run side by side. They begin when those of the stage before have ended.
typedef struct {
    GPtrArray *batches; // each a GPtrArray of the Tasks that one worker takes to their verdicts
    unsigned at_once;
} Stage;

// Free the array, which is of Stage and borrows the tasks.
GArray *plan_stages(const GArray *tasks, const RunSettings *settings);

// The tasks of a batch that share its next recording.
typedef struct {
    GArray *members; // of guint, their places in the batch; empty if all tasks are decided
    bool needs_counters;
    bool precedes_agent; // its workloads must be there before the agent starts
} Group;

enum {
    PLAN_DECIDED = -1
};

// `rounds` has for each task how many it has had, or PLAN_DECIDED. Free the members.
Group plan_next_group(const GPtrArray *batch, const int *rounds, const RunSettings *settings);
