// The program keeps time with the profiler: of each sampling period on the monotonic clock, it
// spends the first 70% in one function and the rest in another, as a game does with its frames.
// A profiler whose period never varies lands on the same side every time.
#include "shares.h"

#include <time.h>

static uint64_t period_ns;

static uint64_t place_in_period_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (now.tv_sec * UINT64_C(1000000000) + now.tv_nsec) % period_ns;
}

// The spin keeps the clock's own code, through which not every profiler can unwind, out of sight.
static FT_FRAME void spin_within(uint64_t from_ns, uint64_t to_ns)
{
    while (place_in_period_ns() - from_ns < to_ns - from_ns)
        FT_SPIN(4);
}

static FT_FRAME void long_beat(void)
{
    spin_within(0, period_ns * 7 / 10);
}

static FT_FRAME void short_beat(void)
{
    spin_within(period_ns * 7 / 10, period_ns);
}

static FT_FRAME void keep_in_step(unsigned long periods)
{
    while (periods--) {
        long_beat();
        short_beat();
    }
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    period_ns = 1000000000 / ft_hz();
    ft_gate();
    FT_PHASE_SHARE ("in-step", 2 * draw_share(), periods)
        keep_in_step(periods);
    ft_finish();
}
