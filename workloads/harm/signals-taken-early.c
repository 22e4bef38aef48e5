// The program has handlers for SIGPROF and SIGVTALRM before the profiler starts, and one of its
// threads blocks all signals. A profiler that takes those signals anyway swallows the program's.
// One that falls back on a real-time signal must not go on sending it to that thread: those queue,
// up to a limit that all of the user's processes share.
#include "afresh.h"

#include <pthread.h>
#include <signal.h>

static const int own_signals[] = {SIGPROF, SIGVTALRM};
static volatile sig_atomic_t raised_signal_arrived;

FT_SPINNER(spin_with_signals_blocked)
FT_SPINNER(spin_after_early_owner)

static void on_own_signal(int number, siginfo_t *info, void *context)
{
    (void)number, (void)context;
    if (info->si_code == SI_TKILL)
        raised_signal_arrived = true;
}

static void before_profiler_starts(const char *step)
{
    (void)step;
    struct sigaction action = {.sa_sigaction = on_own_signal, .sa_flags = SA_SIGINFO | SA_RESTART};
    for (size_t i = 0; i < sizeof own_signals / sizeof *own_signals; i++)
        FT_CHECK(sigaction(own_signals[i], &action, NULL) == 0);
}

static void *deaf_thread(void *unused)
{
    sigset_t signals;
    sigfillset(&signals);
    FT_CHECK((errno = pthread_sigmask(SIG_BLOCK, &signals, NULL)) == 0);
    FT_PHASE_SHARE ("blocked", 0.5, rounds)
        spin_with_signals_blocked(rounds);

    sigemptyset(&signals);
    for (int number = SIGRTMIN; number <= SIGRTMAX; number++)
        sigaddset(&signals, number);
    int queued = 0;
    while (sigtimedwait(&signals, NULL, &(struct timespec){0}) > 0)
        queued++;
    ft_fact("signals_queued", queued);
    return unused;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (ft_is("owner")) {
        for (size_t i = 0; i < sizeof own_signals / sizeof *own_signals; i++) {
            raised_signal_arrived = false;
            FT_CHECK(raise(own_signals[i]) == 0);
            ft_fact("own_signals_swallowed", !raised_signal_arrived);
        }
        ft_thread_run(deaf_thread, NULL);
        exit(EXIT_SUCCESS);
    }
    ft_gate();
    run_afresh("owner");
    FT_PHASE ("ordinary", rounds)
        spin_after_early_owner(rounds);
    ft_finish();
}
