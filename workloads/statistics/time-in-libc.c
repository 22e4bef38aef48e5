// Nearly all time goes to libc: first to memcpy, then to locking and unlocking a mutex.
// A profiler that drops samples there, to keep its handler out of libc's locks, shows almost none.
// build: -fno-plt
#include "shares.h"

#include <pthread.h>

static char source[65536], target[sizeof source];
static volatile size_t block_size = sizeof source; // unknown to the compiler, so it calls memcpy

static FT_FRAME void copy_blocks(unsigned long rounds)
{
    while (rounds--)
        memcpy(target, source, block_size);
}

static FT_FRAME void lock_and_unlock(unsigned long rounds)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    while (rounds--) {
        pthread_mutex_lock(&mutex);
        pthread_mutex_unlock(&mutex);
    }
}

// A walk by frame pointers skips the direct caller of libc, and finds these two.
static FT_FRAME void copying_phase(void)
{
    FT_PHASE_SHARE ("copying", draw_share(), rounds)
        copy_blocks(rounds);
}

static FT_FRAME void locking_phase(void)
{
    FT_PHASE_SHARE ("locking", draw_share(), rounds)
        lock_and_unlock(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    memset(source, 'x', sizeof source);
    ft_gate();
    copying_phase();
    FT_PROVE(memcmp(source, target, sizeof source) == 0, "nothing was copied");
    locking_phase();
    ft_finish();
}
