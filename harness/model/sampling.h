// What a profile measures, how much of that one draw stands for, and how exactly. It alone turns
// an amount that a workload has measured into the draws that are due for it.
#pragma once

#include "harness/model/truth.h"

typedef enum {
    KIND_CPU, // amounts are nanoseconds of CPU time
} ProfileKind;

// How well the period that was asked for is kept.
typedef enum {
    PERIOD_EXACT,
    PERIOD_NOMINAL,  // the profiler does not promise it, and may follow the wall clock
    PERIOD_ON_TRIAL, // the same, in the control that measures it
    PERIOD_MEASURED, // the control showed that it is nominal or wrong, and how far
} Exactness;

// Multiples of the rate that was asked for. A phase is due from `slowest` for its CPU time to
// `fastest` for its elapsed time.
typedef struct {
    double slowest, fastest;
} RateRange;

typedef struct {
    ProfileKind kind;
    double period; // that was asked for, as an amount of the kind
    Exactness exactness;
    RateRange measured; // for PERIOD_MEASURED
} Sampling;

// CPU time, at exactly this rate.
Sampling sampling_at_hz(double hz);
double sampling_hz(const Sampling *sampling);

static inline bool sampling_is_exact(const Sampling *sampling)
{
    return sampling->exactness == PERIOD_EXACT;
}

// The rates that the profiler is held to.
RateRange sampling_range(const Sampling *sampling);

// The period to plan with: the asked one, or the longest that the control has left possible.
double sampling_planned_period(const Sampling *sampling);

// How much of the kind a phase had.
double sampling_amount(const Sampling *sampling, const TruthPhase *phase);

// As in "200 ms of CPU time". Free it.
char *sampling_describe_amount(const Sampling *sampling, double amount);

// The draws that an amount should give; the fewest, if the period is not exact.
double sampling_due(const Sampling *sampling, double amount);

// The most that this much elapsed time may give, if the period is not exact.
double sampling_most_due(const Sampling *sampling, double wall_ns);

// What a control's phase got.
typedef struct {
    double draws, cpu_ns, wall_ns;
} Delivery;

// Whether the count is what the asked period gives on the wall clock.
bool sampling_follows_wall_clock(const Sampling *sampling, Delivery delivery);

// The range for the cases after that control.
RateRange sampling_range_after(const Sampling *sampling, Delivery delivery);
