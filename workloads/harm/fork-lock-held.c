// The program forks 500 times while another thread spins, and each child spins briefly and exits.
// A child has a copy of every lock, but only the thread that forked. If the other thread was in the
// profiler's handler just then, the child waits for ever at its first sample, or at its exit.
#include <flametest/workload.h>

#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    FORKS = 500
};

static atomic_bool forking = true;

FT_SPINNER(spin_beside_forks)

static void stay_busy(void *unused)
{
    (void)unused;
    FT_PHASE ("ordinary", rounds)
        spin_beside_forks(rounds);
    while (forking)
        FT_SPIN(100);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    ft_thread(stay_busy, NULL);
    for (int i = 0; i < FORKS; i++) {
        pid_t child = fork();
        FT_CHECK(child >= 0);
        if (child == 0) {
            FT_SPIN(20);
            exit(EXIT_SUCCESS); // not _exit: the profiler's exit handler is to run
        }
        ft_reap(child);
    }
    forking = false;
    ft_finish();
}
