// Two threads spin for equally long, and one of them has blocked all signals, as the workers of
// many libraries do. A profiler that samples by signal misses it. With one timer for the process
// it does worse: the other thread gets those signals, and is charged with the time of both.
#include "shares.h"

#include <signal.h>

FT_SPINNER(spin_with_signals_blocked)
FT_SPINNER(spin_with_signals_open)

static FT_FRAME void deaf_thread(void *share)
{
    sigset_t all;
    sigfillset(&all);
    FT_CHECK((errno = pthread_sigmask(SIG_BLOCK, &all, NULL)) == 0);
    FT_PHASE_SHARE ("blocked", *(double *)share, rounds)
        spin_with_signals_blocked(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    double share = draw_share();
    ft_gate();
    ft_thread(deaf_thread, &share);
    FT_PHASE_SHARE ("open", share, rounds)
        spin_with_signals_open(rounds);
    ft_finish();
}
