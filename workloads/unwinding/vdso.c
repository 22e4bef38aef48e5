// Reads the monotonic clock in a tight loop, so that most samples land in the vDSO. That library
// has no file: its symbols and unwind tables are only in memory. A profiler that cannot read them
// shows a leaf with no module and no callers.
#include <flametest/workload.h>

#include <sys/auxv.h>
#include <sys/times.h>
#include <time.h>

static FT_FRAME void read_clock(unsigned long rounds)
{
    struct timespec now;
    for (uint64_t left = (uint64_t)rounds * 40; left; left--)
        clock_gettime(CLOCK_MONOTONIC, &now);
}

static FT_FRAME void poll_clock(void)
{
    FT_PHASE ("clock", rounds)
        read_clock(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (!getauxval(AT_SYSINFO_EHDR))
        ft_skip("this kernel maps no vDSO");
    ft_gate();

    struct tms before, after;
    times(&before);
    poll_clock();
    times(&after);
    // These count in hundredths of a second; the margin is for their rounding.
    if (after.tms_stime - before.tms_stime > (after.tms_utime - before.tms_utime) / 2 + 3)
        ft_skip("the vDSO cannot read this machine's clock source, and asks the kernel");
    ft_finish();
}
