// The program outlives its profiler, in an exit handler that was registered first and so runs last.
// One child had a handler for SIGPROF before the profiler started, and must have it again.
// Another had none, and holds signals back while it shuts down: if the profiler restores the
// default action, a signal that is still pending or a timer that still runs kills it.
#include "afresh.h"

#include <signal.h>

static volatile sig_atomic_t own_signal_arrived;
static sigset_t mask_before_exit;

FT_SPINNER(spin_around_stop)
FT_SPINNER(spin_after_late_exits)

static void spin_for_some_samples(void)
{
    FT_PHASE_SHARE ("children", 0.05, rounds)
        spin_around_stop(rounds);
}

static void on_sigprof(int number, siginfo_t *info, void *context)
{
    (void)number, (void)context;
    if (info->si_code == SI_TKILL)
        own_signal_arrived = true;
}

static void after_profiler_stops(int status, void *unused)
{
    (void)status, (void)unused;
    FT_CHECK(sigprocmask(SIG_SETMASK, &mask_before_exit, NULL) == 0);
    spin_for_some_samples();
    ft_fact("late_handlers_run", 1);
    if (ft_is("owner")) {
        FT_CHECK(raise(SIGPROF) == 0);
        ft_fact("own_handler_lost", !own_signal_arrived);
    }
}

// Not atexit, whose handlers run with the program's destructors, before those of the libraries.
static void before_profiler_starts(const char *step)
{
    FT_CHECK(on_exit(after_profiler_stops, NULL) == 0);
    struct sigaction action = {.sa_sigaction = on_sigprof, .sa_flags = SA_SIGINFO | SA_RESTART};
    if (strcmp(step, "owner") == 0)
        FT_CHECK(sigaction(SIGPROF, &action, NULL) == 0);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (!ft_is("main")) {
        sigset_t held;
        sigemptyset(&held);
        if (ft_is("holder"))
            sigfillset(&held);
        FT_CHECK(sigprocmask(SIG_BLOCK, &held, &mask_before_exit) == 0);
        spin_for_some_samples();
        exit(EXIT_SUCCESS);
    }
    ft_gate();
    ft_fact("late_handlers_run", 0);
    ft_fact("own_handler_lost", 0);
    run_afresh("owner");
    run_afresh("holder");
    FT_PHASE ("ordinary", rounds)
        spin_after_late_exits(rounds);
    ft_finish();
}
