// The program has timers of its own. First one interrupts its work thousands of times, and the
// handler leaves by siglongjmp, as timeouts in shells and interpreters do. If that happens in the
// middle of the profiler's handler, the rest of it never runs. Then it counts the ticks of the two
// interval timers that are not meant for profiling.
#include <flametest/workload.h>

#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>
#include <time.h>

enum {
    TIMEOUT_NS = 100000,
    TICK_US = 1000,
    MOST_EXTRA_SPINS = 100
};

static sigjmp_buf at_timeout;
static volatile sig_atomic_t own_ticks, foreign_ticks;

FT_SPINNER(spin_until_timeout)
FT_SPINNER(spin_after_timeouts)
FT_SPINNER(spin_under_interval_timer)

static void on_timeout(int number)
{
    (void)number;
    siglongjmp(at_timeout, 1);
}

static FT_FRAME void work_with_timeout(timer_t timer)
{
    if (sigsetjmp(at_timeout, true) != 0)
        return;
    struct itimerspec once = {.it_value.tv_nsec = TIMEOUT_NS};
    FT_CHECK(timer_settime(timer, 0, &once, NULL) == 0);
    spin_until_timeout(3000000);
    ft_harmed("the program's timer never fired");
}

static void time_out_again_and_again(void)
{
    timer_t timer;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGUSR1};
    FT_CHECK(signal(SIGUSR1, on_timeout) != SIG_ERR);
    FT_CHECK(timer_create(CLOCK_MONOTONIC, &event, &timer) == 0);
    FT_PHASE_SHARE ("timeouts", 0.5, rounds)
        for (unsigned long i = 0; i < rounds; i++)
            work_with_timeout(timer);
    FT_CHECK(timer_delete(timer) == 0);
}

// The signals of setitimer come from the kernel itself; those of other timers say so.
static void count_tick(int number, siginfo_t *info, void *context)
{
    (void)number, (void)context;
    if (info->si_code == SI_KERNEL)
        own_ticks++;
    else
        foreign_ticks++;
}

static void count_ticks_of(int timer, int number)
{
    struct sigaction action = {.sa_sigaction = count_tick, .sa_flags = SA_SIGINFO | SA_RESTART};
    struct itimerval ticking = {.it_interval.tv_usec = TICK_US, .it_value.tv_usec = TICK_US};
    own_ticks = foreign_ticks = 0;
    if (sigaction(number, &action, NULL) != 0 || setitimer(timer, &ticking, NULL) != 0)
        ft_harmed("the program was refused an interval timer: %s", strerror(errno));
    FT_PHASE_SHARE ("ticking", 0.1, rounds)
        spin_under_interval_timer(rounds);
    // A short phase can end before the kernel's first tick.
    for (int i = 0; i < MOST_EXTRA_SPINS && !own_ticks; i++)
        spin_under_interval_timer(5000);
    FT_CHECK(setitimer(timer, &(struct itimerval){0}, NULL) == 0);
    ft_fact("timers_silenced", !own_ticks);
    ft_fact("foreign_ticks", foreign_ticks);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    time_out_again_and_again();
    FT_PHASE ("ordinary", rounds)
        spin_after_timeouts(rounds);
    count_ticks_of(ITIMER_REAL, SIGALRM);
    count_ticks_of(ITIMER_VIRTUAL, SIGVTALRM);
    ft_finish();
}
