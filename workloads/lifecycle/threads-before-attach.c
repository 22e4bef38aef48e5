// Three threads exist when the profiler attaches, and they and the main thread work after it.
// A profiler that attaches to the process id alone, which is the main thread's, sees a quarter.
#include <flametest/workload.h>

#include <pthread.h>

enum {
    THREADS = 4
};
static pthread_barrier_t attached;

#define DEFINE_WORKER(name)                                                                        \
    static FT_FRAME void spin_in_##name(unsigned long rounds)                                      \
    {                                                                                              \
        FT_SPIN(rounds);                                                                           \
    }                                                                                              \
    static FT_FRAME void name##_thread(void *unused)                                               \
    {                                                                                              \
        (void)unused;                                                                              \
        pthread_barrier_wait(&attached);                                                           \
        FT_PHASE (#name, rounds)                                                                   \
            spin_in_##name(rounds);                                                                \
    }

DEFINE_WORKER(leader)
DEFINE_WORKER(first)
DEFINE_WORKER(second)
DEFINE_WORKER(third)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    pthread_barrier_init(&attached, NULL, THREADS);
    ft_thread(first_thread, NULL);
    ft_thread(second_thread, NULL);
    ft_thread(third_thread, NULL);
    FT_PROVE(ft_thread_count() >= THREADS, "the threads do not exist before the attach");
    ft_gate();
    leader_thread(NULL);
    ft_finish();
}
