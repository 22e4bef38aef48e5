// Counting what a check is about, in one round.
#pragma once

#include "harness/judge/round.h"
#include "harness/judge/statistics.h"
#include "harness/judge/suspects.h"

typedef struct {
    Tally tally;
    double cpu_ns;    // of the check's phase
    double least_due; // for a share: the fewest samples that its base should have had
    double samples;   // all of the workload's
    double strangers; // those of other processes
} Measure;

// Adds this round to `sum`. A counter or a fact that the check names must be there.
void measure_add(Measure *sum, const Check *check, const Expectation *expectation,
                 const Round *round);

// Adds the stacks that show why this round's count is too high, or else too low.
void measure_find_suspects(Suspects *suspects, const Check *check, const Expectation *expectation,
                           const Round *round, bool too_high, bool base_is_empty);
