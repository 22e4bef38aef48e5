// How much warm-up can hide among a round's samples, and seeing when a profiler would need one.
#pragma once

#include "harness/judge/round.h"

// The samples that a check's pattern shows to be the case's own work.
double warm_up_count_work(const Round *round, const Expectation *expectation);

// The most samples that the warm-up can have given.
double warm_up_most_due(const Round *round);

// How many of those were not recognised.
double warm_up_unrecognised(const Round *round);

// How many of the samples that a check looks at, and that match `pattern`, may be warm-up all the
// same. `pattern` may be NULL.
double warm_up_hidden_among(const Round *round, const Check *check, const Expectation *expectation,
                            const Pattern *pattern);

// The warm-up samples that were unwound to the end, of the processes that the check looks at.
double warm_up_whole(const Round *round, const Check *check);

typedef enum {
    LATE_START_UNLIKELY,
    LATE_START_POSSIBLE, // a few stacks are short, and no timestamps tell when
    LATE_START_SEEN,     // the timestamps show that only the first samples are wrong or missing
} LateStart;

// Whether a check on samples fails only because the profiler was slow to notice the code.
LateStart warm_up_find_late_start(const Round *round, const Check *check);

typedef struct {
    double all, counted;
} NamedFailures;

// The samples whose error frame gives the reason, and those of them that belong in this counter.
NamedFailures warm_up_named_failures(const GPtrArray *stacks, Counter counter);
