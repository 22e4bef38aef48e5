// Counting what a check is about, in one round.
#pragma once

#include "harness/judge/round.h"
#include "harness/judge/statistics.h"
#include "harness/judge/suspects.h"
#include "harness/judge/unplaced.h"

typedef struct {
    Tally tally;
    double amount;    // that the check's phase had of what is sampled; the tally is in draws
    double wall_ns;   // its elapsed time, if the rate is not exact; infinite if unknown
    double least_due; // for a share: the fewest samples that its base should have had
    double samples;   // all of the workload's
    double strangers; // those of other processes
    Unplaced unplaced;
} Measure;

// Whether the samples of no phase have a say in the check.
bool measure_counts_unplaced(const Check *check, const JudgeSettings *settings);

// Adds this round to `sum`. A counter or a fact that the check names must be there.
void measure_add(Measure *sum, const Check *check, const Expectation *expectation,
                 const Round *round);

// Adds the stacks that show why this round's count is too high, or else too low.
void measure_find_suspects(Suspects *suspects, const Check *check, const Expectation *expectation,
                           const Round *round, bool too_high, bool base_is_empty);
