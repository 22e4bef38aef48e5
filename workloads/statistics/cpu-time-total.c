// Eight threads spin at once, and the samples times the period must come to their CPU time.
// A process has one pending SIGPROF at most, and its timer fires once a tick at most, so a profiler
// that counts those signals sees less the more processors are busy. Try it at several --hz.
#include "shares.h"

#include <pthread.h>

enum {
    THREADS = 8
};

static pthread_barrier_t start_line;

FT_SPINNER(spin_towards_total)

static FT_FRAME void add_to_total(void *share)
{
    pthread_barrier_wait(&start_line);
    FT_PHASE_SHARE ("total", *(double *)share, rounds)
        spin_towards_total(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    double share = draw_share() / THREADS;
    pthread_barrier_init(&start_line, NULL, THREADS);
    ft_gate();
    for (int i = 0; i < THREADS; i++)
        ft_thread(add_to_total, &share);
    ft_finish();
}
