// A phase that runs inside a signal handler, for the cases about signal frames.
#pragma once

#include <flametest/workload.h>

#include <signal.h>

static FT_FRAME void spin_in_handler(void)
{
    FT_PHASE ("handler", rounds)
        FT_SPIN(rounds);
}

// The signal arrives at a known place, where no lock is held, so the handler may call anything.
static inline void handle_signal(int number, void (*handler)(int, siginfo_t *, void *), int flags)
{
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | flags};
    FT_CHECK(sigaction(number, &action, NULL) == 0);
}
