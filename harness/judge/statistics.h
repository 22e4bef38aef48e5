// Weighs a count: does it rule out a right profiler, or a clearly wrong one? docs/statistics.md
// gives the method and its error rates.
#pragma once

#include "harness/model/chance.h"

#include <stdbool.h>

enum {
    FIRST_ROUND_SAMPLES = 200, // a phase
    MAX_ROUNDS = 6,
    ENOUGH_SAMPLES = 3200, // a count that is undecided with this many lies between the bands
};

typedef struct {
    double observed;
    double base;    // the samples that were due, or for a share those that it is a share of
    double warm_up; // how many more may be in `observed` without being known as warm-up
    double masking; // how many of those could stand in for lost samples of a phase
    double most;    // if the rate is not exact, from `base` to this many were due; else 0
} Tally;

// Each edge is a multiple of the base. An infinite one is no edge.
typedef struct {
    double wrong_low, right_low, right_high, wrong_high;
    bool is_share; // the count is binomial, not Poisson
} Bands;

Bands bands_of_phase(const Tally *tally);
Bands bands_of_brief_phase(const Tally *tally);
Bands bands_of_share(const Tally *tally, double share);

// The chances of error that one look at one check may spend.
typedef struct {
    double false_fail, false_pass;
} Risks;

Risks risks_of_round(unsigned round, unsigned checks_in_case);

// The whole run is looked at once, and has the budget of one case. Each check gets one of `parts`.
Risks risks_of_run(unsigned parts);

typedef enum {
    WEIGHT_UNDECIDED,
    WEIGHT_RIGHT,
    WEIGHT_TOO_LOW,
    WEIGHT_TOO_HIGH,
    WEIGHT_BETWEEN, // it rules out both
} Weight;

Weight statistics_weigh(const Tally *tally, const Bands *bands, Risks risks);

// Whether a count is unlikely for a right profiler, and fits one that is clearly wrong.
bool statistics_looks_too_high(const Tally *tally, const Bands *bands, Risks risks);

// Whether the count is neither plainly in the right band nor plainly beyond a wrong edge.
bool statistics_is_borderline(const Tally *tally, const Bands *bands);
