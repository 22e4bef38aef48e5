// One check on its way to a verdict, over the rounds.
#pragma once

#include "harness/judge/measure.h"
#include "harness/judge/warm_up.h"

typedef struct {
    const Check *check;
    const Expectation *expectation;
    bool decided;
    Result result; // inconclusive until it is decided
    Weight weight;
    bool by_unplaced; // the samples of no phase gave that weight
    char *message;
    bool measured;
    unsigned stalled_rounds; // those that were set aside
    double stalled_samples;  // in the rounds that were measured
    LateStart late_start;    // in the last of those
    Measure measure;
    Suspects *suspects;
} Trial;

Trial *trial_new(const Check *check, const Expectation *expectation);
void trial_free(Trial *trial);

// Each of these leaves a trial that has passed or failed as it is.

void trial_decide(Trial *trial, Result result, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Makes it unsupported if it needs any of `lacks`. `who` is what lacks them: "the profiler".
void trial_require(Trial *trial, unsigned needs, unsigned lacks, const char *who);

// Pools this round's counts with the earlier ones, and weighs them.
void trial_add_round(Trial *trial, const Round *round, Risks risks);

// Tells it that the profiler has been seen to lose a phase. That explains a lack of samples, which
// no further round or run would mend, so a trial that is short of them is not left inconclusive.
void trial_note_lost_phase(Trial *trial);

CheckResult *trial_result(const Trial *trial);
