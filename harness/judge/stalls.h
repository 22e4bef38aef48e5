// Whether a stall of the machine can explain what a round shows. A stall changes how many samples
// are taken and never what their stacks are, so it excuses nothing else.
#pragma once

#include "harness/judge/round.h"
#include "harness/judge/statistics.h"

// The most samples that the machine can have lost or added in this round.
double stall_samples(const Round *round);

// The share of its samples that it can have lost or added on average. Over many rounds that is what
// counts, and not the worst case of each.
double stall_average_share(const Round *round);

// Whether this round's own count is off, and would not be without the stall.
bool stall_explains(const Round *round, const Check *check, const Tally *tally);

// "the machine was paused for 1.2 s". Free it.
char *stall_describe(const Round *round);
