// A check's rule, and what was seen, in words. The caller frees each text.
#pragma once

#include "harness/judge/measure.h"

char *wording_rule(const Check *check);

// The counts so far, and what they amount to.
char *wording_seen(const Check *check, const Measure *measure, const JudgeSettings *settings,
                   Weight weight);

// For a share of no samples.
char *wording_empty(const Check *check, const Measure *measure);

// For a counter that is not there.
char *wording_absent(const Check *check, bool any_counters);

// What was seen, for a phase check that the samples of no phase keep from passing.
char *wording_unplaced(const Measure *measure, Weight weight);

// For one that cannot be judged.
char *wording_doubt(Counter counter, CounterDoubt doubt);
