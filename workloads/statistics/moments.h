// Work that lasts a moment, whatever --cpu-ms says: 20 ms, or 20 samples if that takes longer.
#pragma once

#include <flametest/workload.h>

#include <sys/resource.h>

static inline double share_of_a_moment(void)
{
    double moment_ns = 20 * (ft_hz() < 1000 ? 1e9 / ft_hz() : 1e6);
    return moment_ns / (double)ft_phase_budget_ns();
}

// On a busy machine the work starts late and is spread out, so a loss at the edge takes only a part
// of it, and may pass. A higher priority helps where it is allowed. No right profiler fails by
// this.
static inline void go_before_others(void)
{
    setpriority(PRIO_PROCESS, 0, -20);
}
