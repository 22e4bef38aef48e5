// The program has handlers and timers of its own before the profiler attaches, and works on after
// it has detached. The last gate opens only when the profiler has ended, so an exit handler sees
// what was left behind. A profiler may leave a handler where the program had none.
#include <flametest/workload.h>

#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>

enum {
    TIMER_SECONDS = 1000000, // so that none expires
    WORK_AFTER_DETACH_US = 50000
};

static const int own_signals[] = {SIGPROF, SIGVTALRM, SIGALRM, SIGTRAP, SIGSEGV, SIGBUS};
static const struct {
    int which;
    const char *name;
} own_timers[] = {
    {ITIMER_REAL, "ITIMER_REAL"},
    {ITIMER_VIRTUAL, "ITIMER_VIRTUAL"},
    {ITIMER_PROF, "ITIMER_PROF"},
};

static volatile sig_atomic_t raised_signal;
static sigset_t mask_before_attach;

FT_SPINNER(spin_while_attached)

static void on_signal(int number, siginfo_t *info, void *context)
{
    (void)context;
    if (info->si_code == SI_TKILL)
        raised_signal = number;
    else if (number == SIGSEGV || number == SIGBUS)
        signal(number, SIG_DFL); // a real fault comes again, and is fatal
}

static void take_signals_and_timers(void)
{
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_RESTART};
    struct itimerval timer = {.it_interval.tv_sec = TIMER_SECONDS,
                              .it_value.tv_sec = TIMER_SECONDS};
    sigset_t own;
    sigemptyset(&own);
    for (size_t i = 0; i < sizeof own_signals / sizeof *own_signals; i++) {
        FT_CHECK(sigaction(own_signals[i], &action, NULL) == 0);
        sigaddset(&own, own_signals[i]);
    }
    FT_CHECK(sigprocmask(SIG_UNBLOCK, &own, NULL) == 0);
    FT_CHECK(sigprocmask(SIG_BLOCK, NULL, &mask_before_attach) == 0);
    for (size_t i = 0; i < sizeof own_timers / sizeof *own_timers; i++)
        FT_CHECK(setitimer(own_timers[i].which, &timer, NULL) == 0);
}

static void inspect_signals(void)
{
    sigset_t mask;
    FT_CHECK(sigprocmask(SIG_BLOCK, NULL, &mask) == 0);
    for (int number = 1; number < NSIG; number++)
        if (sigismember(&mask, number) != sigismember(&mask_before_attach, number))
            ft_harmed("the profiler left signal %d %s", number,
                      sigismember(&mask, number) ? "blocked" : "unblocked");
    for (size_t i = 0; i < sizeof own_signals / sizeof *own_signals; i++) {
        FT_CHECK(raise(own_signals[i]) == 0);
        if (raised_signal != own_signals[i])
            ft_harmed(
                "after the profiler had detached, signal %d did not reach the program's handler",
                own_signals[i]);
    }
}

static void inspect_timers(void)
{
    for (size_t i = 0; i < sizeof own_timers / sizeof *own_timers; i++) {
        struct itimerval timer;
        FT_CHECK(getitimer(own_timers[i].which, &timer) == 0);
        if (timer.it_interval.tv_sec != TIMER_SECONDS || !timerisset(&timer.it_value))
            ft_harmed("the profiler did not put back the program's %s", own_timers[i].name);
    }
}

// A timer that the profiler has left running fires during this work.
static void go_on_after_detach(void)
{
    FT_SPIN(WORK_AFTER_DETACH_US);
    inspect_signals();
    inspect_timers();
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    take_signals_and_timers();
    ft_gate();
    FT_PHASE ("attached", rounds)
        spin_while_attached(rounds);
    FT_CHECK(atexit(go_on_after_detach) == 0);
    ft_finish();
}
