// Two threads work in turn and exit, and the main thread works on after them. A profiler that names
// frames at its end by asking /proc about the sampled thread finds these two gone, and one that
// keeps samples in a buffer of the thread loses them with it.
#include <flametest/workload.h>

FT_SPINNER(spin_before_thread_exit)
FT_SPINNER(spin_after_thread_exit)

static FT_FRAME void *exiting_thread(void *unused)
{
    FT_PHASE_SHARE ("exited", 0.5, rounds)
        spin_before_thread_exit(rounds);
    return unused;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    ft_thread_run(exiting_thread, NULL);
    ft_thread_run(exiting_thread, NULL);
    FT_PHASE ("survivor", rounds)
        spin_after_thread_exit(rounds);
    ft_finish();
}
