// For cases in which many things come and go in turn, while the harness reads the profiler's memory
// and descriptors at checkpoints.
#pragma once

#include <flametest/workload.h>

enum {
    STRETCHES = 6,
    // Each lives for a period at the default rate, so that such a profiler has to look at it.
    LIFETIME_NS = 1000 * 1000,
    FIRST_ROUND_SAMPLES = 200,
    MOST_GROWTH = 3,
};

// A longer round has more of them, so that a large cache gets to fill.
static inline int churn_stretch(int in_first_round)
{
    double samples = (double)ft_phase_budget_ns() * ft_hz() / 1e9;
    double growth = samples / FIRST_ROUND_SAMPLES;
    growth = growth < 1 ? 1 : growth > MOST_GROWTH ? MOST_GROWTH : growth;
    return (int)(in_first_round * growth) / STRETCHES;
}

static inline double lifetime_share(void)
{
    return LIFETIME_NS / (double)ft_phase_budget_ns();
}
