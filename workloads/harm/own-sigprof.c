// The program takes SIGPROF and ITIMER_PROF for itself for a while, as gprof's runtime and some
// interpreters do, and counts its ticks. A profiler that uses the same signal adds ticks that the
// program did not ask for, or swallows those that it did, and loses its own samples meanwhile.
#include <flametest/workload.h>

#include <signal.h>
#include <sys/time.h>

enum {
    TICK_US = 1000,
    MOST_EXTRA_SPINS = 100
};

static volatile sig_atomic_t own_ticks, foreign_ticks;

FT_SPINNER(spin_before_own_timer)
FT_SPINNER(spin_under_own_timer)

// The signals of setitimer come from the kernel itself; those of other timers say so.
static void count_tick(int number, siginfo_t *info, void *context)
{
    (void)number, (void)context;
    if (info->si_code == SI_KERNEL)
        own_ticks++;
    else
        foreign_ticks++;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("ordinary", rounds)
        spin_before_own_timer(rounds);

    struct sigaction action = {.sa_sigaction = count_tick, .sa_flags = SA_SIGINFO | SA_RESTART};
    struct itimerval timer = {.it_interval.tv_usec = TICK_US, .it_value.tv_usec = TICK_US};
    // The kernel accepts both calls, so only a wrapper around them can refuse.
    if (sigaction(SIGPROF, &action, NULL) != 0 || setitimer(ITIMER_PROF, &timer, NULL) != 0)
        ft_harmed("the program was refused SIGPROF or ITIMER_PROF: %s", strerror(errno));
    FT_PHASE ("own-timer", rounds)
        spin_under_own_timer(rounds);
    // A short phase can end before the kernel's first tick.
    for (int i = 0; i < MOST_EXTRA_SPINS && !own_ticks; i++)
        FT_SPIN(5000);
    FT_CHECK(setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL) == 0);
    ft_fact("own_ticks", own_ticks);
    ft_fact("foreign_ticks", foreign_ticks);
    ft_finish();
}
