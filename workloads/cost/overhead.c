// A thread, 32 frames deep, watches how much of its time is taken from it, and the harness watches
// the profiler's CPU time meanwhile. A profiler that does too much in its interrupt or its signal
// handler shows in the first, and one that spins while it waits shows in the second.
#include <flametest/protocol.h>
#include <flametest/workload.h>

#include <stdlib.h>

enum {
    DEPTH = 32,
    STRETCHES = 5,
    WINDOWS_A_STRETCH = 4,
    WINDOWS = STRETCHES * WINDOWS_A_STRETCH
};

static FT_FRAME double descend(int depth, uint64_t window_ns)
{
    volatile double frame[16]; // of an ordinary size, and no tail call
    frame[0] = depth > 0 ? descend(depth - 1, window_ns) : ft_gauge(window_ns);
    return frame[0];
}

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    double shares[WINDOWS];
    for (int i = 0; i < WINDOWS; i++) {
        if (i % WINDOWS_A_STRETCH == 0)
            ft_checkpoint(i);
        uint64_t start_ns = ft_cpu_ns();
        shares[i] = descend(DEPTH, ft_phase_budget_ns() / WINDOWS);
        ft_phase_add("watching", ft_cpu_ns() - start_ns);
    }
    ft_checkpoint(WINDOWS);
    // The median, so that a window in which the machine stalled does not count.
    qsort(shares, WINDOWS, sizeof *shares, ascending);
    ft_fact(FT_FACT_TAKEN, (int64_t)(shares[WINDOWS / 2] * FT_PARTS_OF_A_SHARE));
    ft_finish();
}
