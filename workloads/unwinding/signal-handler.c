// Raises a signal and spins in its handler. The true stack goes on from the handler, through the
// trampoline that the kernel made it return to, into the code that was interrupted. A profiler that
// does not know signal frames stops at the trampoline.
#include "handler.h"

static volatile sig_atomic_t handled;

static FT_FRAME void on_signal(int number, siginfo_t *info, void *context)
{
    (void)number, (void)info, (void)context;
    spin_in_handler();
    handled = true;
}

static FT_FRAME void raise_signal(void)
{
    raise(SIGUSR1);
    FT_PROVE(handled, "the handler did not run inside raise");
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    handle_signal(SIGUSR1, on_signal, 0);
    ft_gate();
    raise_signal();
    ft_finish();
}
