// The rates that a profiler without an exact one is held to.
#pragma once

#include <stdbool.h>

// Multiples of the rate that was asked for. A phase is due from `slowest` for its CPU time to
// `fastest` for its elapsed time.
typedef struct {
    double slowest, fastest;
} RateRange;

// What a control may show. Beyond that, the profiler loses samples or its `hz` is wrong.
extern const RateRange rate_range_of_control;

// What a control's phase got.
typedef struct {
    double samples;
    double due_by_cpu, due_by_wall; // at the rate that was asked for
} Delivery;

// Whether the count is what the asked rate gives on the wall clock.
bool rate_follows_wall_clock(Delivery delivery);

// The range for the other cases.
RateRange rate_range_after(Delivery delivery);
