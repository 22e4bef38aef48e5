// The samples that belong to no phase. Where the rate is not exact, a phase's count may be in its
// range although most of its stacks are broken; these samples show that.
#pragma once

#include "harness/judge/round.h"
#include "harness/judge/statistics.h"

// For one phase check, summed over the rounds.
typedef struct {
    double samples;   // match neither this check nor one of another phase
    double related;   // those of them whose leaf has no name, or is a function of this phase
    double explained; // the most that the time outside the checked phases can give
    double own_part, own_part_of_all; // the phase's part of the samples, less `explained` or not
    double due_by_wall;               // what the phase's whole elapsed time gives
} Unplaced;

void unplaced_add(Unplaced *sum, const Check *check, const Expectation *expectation,
                  const Round *round);

// The fewest samples that the profiler took in the phase, of which `matching` match.
double unplaced_taken(const Unplaced *unplaced, double matching);

// Whether nearly all that it took in the phase match.
Weight unplaced_weigh(const Unplaced *unplaced, double matching, Risks risks);
