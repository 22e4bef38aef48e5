#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <sys/time.h>

enum {
    INTERVAL_US = 3000
};

static struct sigaction earlier;
static atomic_long own, foreign;

// ITIMER_PROF's signal comes from the kernel itself, and that of a timer or an event says so.
static void count_tick(int number, siginfo_t *information, void *context)
{
    (void)number;
    (void)context;
    atomic_fetch_add(information->si_code == SI_KERNEL ? &own : &foreign, 1);
}

// Go's threads need SA_ONSTACK.
int take_sigprof(void)
{
    const struct sigaction action = {.sa_sigaction = count_tick,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    const struct itimerval timer = {{0, INTERVAL_US}, {0, INTERVAL_US}};
    return sigaction(SIGPROF, &action, &earlier) || setitimer(ITIMER_PROF, &timer, NULL);
}

int has_own_timer(void)
{
    struct itimerval timer;
    return getitimer(ITIMER_PROF, &timer) == 0 && timer.it_interval.tv_usec == INTERVAL_US;
}

// Only what is still its own. A last tick may be pending, which must not end the program.
int give_sigprof_back(void)
{
    const struct itimerval off = {0};
    struct sigaction current;
    if ((has_own_timer() && setitimer(ITIMER_PROF, &off, NULL)) ||
        sigaction(SIGPROF, NULL, &current))
        return -1;
    if (earlier.sa_handler == SIG_DFL)
        earlier.sa_handler = SIG_IGN;
    return current.sa_sigaction == count_tick ? sigaction(SIGPROF, &earlier, NULL) : 0;
}

long own_ticks(void)
{
    return own;
}

long foreign_ticks(void)
{
    return foreign;
}
