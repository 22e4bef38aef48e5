#include <flametest/workload.h>

#include <time.h>

enum {
    DELAY_NS = 300000000
};

int was_held_up;

// It works and does not sleep, so that a profiler which finds processes by their samples looks now.
__attribute__((constructor)) static void hold_interpreter_up(void)
{
    struct timespec used;
    do {
        FT_SPIN(10000);
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    } while (used.tv_sec == 0 && used.tv_nsec < DELAY_NS);
    was_held_up = 1;
}
