// What follows for a task from a profiler that it may share with others.
#pragma once

#include "harness/run/setup/settings.h"

// What a task needs of its next round.
typedef struct {
    bool counters; // it has a check on a counter that the profiler can deliver
    bool solitude; // it measures a shared profiler's cost, or reads a counter of the whole machine
    bool are_put_off; // it needs both, unless its stacks settle its checks in this round
} Needs;

// `rounds` is how many it has had.
Needs sharing_needs(const Task *task, const RunSettings *settings, unsigned rounds);

// Whether its profiler, once started, serves one recording after another.
bool sharing_has_agent(const Task *task, const RunSettings *settings);

// Whether its profile may hold other cases and strangers too.
bool sharing_mixes_profile(const Task *task, const RunSettings *settings);

// Whether global counters also rise for flametest and the profiler itself.
bool sharing_counts_harness(const Task *task, const RunSettings *settings);
