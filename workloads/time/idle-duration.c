// The program sleeps, spins and sleeps again. A profiler that takes the span of its samples for
// the duration of the recording makes a mostly idle program look busy all the time.
#include <flametest/workload.h>

#include <time.h>

// Well above the room that profile/times gives, which grows with the period.
#define IDLE_NS (INT64_C(250000000) + 6 * INT64_C(1000000000) / ft_hz())
#define NAP_NS 50000000

FT_SPINNER(spin_between_sleeps)

// In naps, so that the harness sees that it is not hung.
static void stay_idle(void)
{
    for (int64_t slept_ns = 0; slept_ns < IDLE_NS; slept_ns += NAP_NS) {
        struct timespec left = {.tv_nsec = NAP_NS};
        while (nanosleep(&left, &left) != 0)
            FT_CHECK(errno == EINTR);
        ft_progress();
    }
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    stay_idle();
    FT_PHASE ("busy", rounds)
        spin_between_sleeps(rounds);
    stay_idle();
    ft_finish();
}
