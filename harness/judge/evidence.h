// What the judge is given: its settings, and the evidence of each round.
#pragma once

#include "harness/model/code.h"
#include "harness/model/events.h"
#include "harness/model/expectation.h"
#include "harness/model/result.h"
#include "harness/model/sampling.h"
#include "harness/model/truth.h"
#include "lib/counters.h"
#include "lib/profile.h"

typedef struct {
    Sampling sampling;
    const char *hz_origin;   // where its rate came from, for messages; may be NULL
    unsigned lacks;          // Ability: what the profiler does not claim
    unsigned needs;          // Ability: what this build of the case needs besides
    bool lacks_runtime;      // the profiler does not claim the case's
    const char *only_check;  // judge only this check, and survival; NULL for all
    bool shared_profile;     // it holds other cases and strangers too, so only pids can tell
    bool counts_harness;     // global counters also rise for flametest and the profiler itself
    const char *only_aspect; // with every other check: judge no aspect but this one; may be NULL
    bool can_run_again;      // a round with an empty profile can be repeated
    unsigned most_rounds;    // 0 for the usual limit
    bool gives_lines;        // it did in the control
    const char *const *known_faults; // the aspects that the control failed; may be NULL
    const char *const *owed;         // those whose gifts it gave; may be NULL
    double timeout_factor;           // above 1, it stretches the times in the budgets
    const CostBudget *budgets;       // for each Cost; NULL where no cost is measured
} JudgeSettings;

// What one run of the workload left. Any pointer may be NULL.
typedef struct {
    const Truth *truth;
    const Profile *profile;
    const Counters *counters;
    Events events;
    Usage usage;
    const Code *code; // of the workload
    bool has_company; // it comes without counters, which a further round would have
} Evidence;
