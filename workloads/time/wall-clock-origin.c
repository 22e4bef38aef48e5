// The program spins between two readings of the date, which the truth holds. The kernel stamps
// samples with a clock that starts at the boot, and a profiler that passes those on as dates puts
// the work in 1970.
#include <flametest/workload.h>

#include <time.h>

enum {
    DAY_S = 24 * 60 * 60
};

FT_SPINNER(spin_at_known_date)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    struct timespec uptime;
    FT_CHECK(clock_gettime(CLOCK_BOOTTIME, &uptime) == 0);
    if (time(NULL) - uptime.tv_sec < DAY_S)
        ft_skip("this machine's date is not set, so it is the same as the time since the boot");
    ft_gate();
    FT_PHASE ("dated", rounds)
        spin_at_known_date(rounds);
    ft_finish();
}
