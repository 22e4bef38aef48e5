// How much work each part of a statistics case does is drawn from the seed, so that a profile kept
// from a run with another seed does not fit.
#pragma once

#include <flametest/workload.h>

// In phases. Less than one would only make the harness sample again.
static inline double draw_share(void)
{
    return ft_random(1.0, 2.5);
}
