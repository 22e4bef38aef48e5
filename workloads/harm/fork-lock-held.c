// The program forks 500 times while another thread spins, and each child spins briefly and exits.
// A child has a copy of every lock, but only the thread that forked. If the other thread was in the
// profiler's handler just then, the child waits for ever at its first sample, or at its exit.
#include <flametest/workload.h>

#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    FORKS = 500,
    MOST_SPINS_A_FORK = 1000
};

static atomic_int spins_left;

FT_SPINNER(spin_beside_forks)

// It stops soon after the forks do, so that a hang leaves the process idle and is plain to see.
static void stay_busy(void *unused)
{
    (void)unused;
    FT_PHASE ("ordinary", rounds)
        spin_beside_forks(rounds);
    while (spins_left-- > 0)
        FT_SPIN(100);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    ft_thread(stay_busy, NULL);
    for (int i = 0; i < FORKS; i++) {
        spins_left = MOST_SPINS_A_FORK;
        pid_t child = fork();
        FT_CHECK(child >= 0);
        if (child == 0) {
            FT_SPIN(20);
            exit(EXIT_SUCCESS); // not _exit: the profiler's exit handler is to run
        }
        ft_reap(child);
    }
    spins_left = 0;
    ft_finish();
}
