// Whose fault a mishap is: the profiler's (`fail`), or the set-up's (`broken`). The harness only
// notes what it saw; this is the one place that decides.
#pragma once

#include "harness/model/events.h"
#include "harness/model/result.h"
#include "harness/model/truth.h"

typedef struct {
    Result result;
    char *message;
} Ruling;

typedef struct {
    Ruling workload, profiler; // for the two survival checks
    bool can_weigh;            // the other checks can use this round
    Ruling undecided;          // for those still open after it; with no message, they stay open
} Blame;

// `truth` may be NULL.
Blame blame_assign(const Events *events, const Truth *truth, bool has_profile);

// Whether the profiler would be blamed for what may be the workload's own doing. If so, run the
// workload with no profiler, and give that in `Events.solo`.
bool blame_needs_solo_run(const Events *events, const Truth *truth);

void blame_clear(Blame *blame);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Blame, blame_clear)
