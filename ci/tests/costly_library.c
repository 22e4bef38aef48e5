// Preloaded into a workload, this stands for a profiler that is a library and has one costly bug.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#ifdef LEAKS
enum {
    LEAKED_BYTES = 32 * 1024
};

static void *volatile leaked;

pid_t fork(void)
{
    leaked = memset(malloc(LEAKED_BYTES), 1, LEAKED_BYTES);
    dup(STDERR_FILENO);
    return ((pid_t(*)(void))dlsym(RTLD_NEXT, "fork"))();
}
#elif defined HOARDS
enum {
    HOARDED_BYTES = 300 << 20,
    HOARDED_DESCRIPTORS = 200
};

static void *volatile hoard;

__attribute__((constructor)) static void start(void)
{
    hoard = memset(malloc(HOARDED_BYTES), 1, HOARDED_BYTES);
    for (int i = 0; i < HOARDED_DESCRIPTORS; i++)
        dup(STDERR_FILENO);
    while (clock() < CLOCKS_PER_SEC / 2)
        continue;
}
#elif defined SPINS
static void *spin(void *unused)
{
    for (;;)
        continue;
    return unused;
}

__attribute__((constructor)) static void start(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, spin, NULL);
}
#else
enum {
    PERIOD_US = 1000,
    HANDLER_NS = 300 * 1000
};

static long long now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static void dawdle(int number)
{
    (void)number;
    for (long long end_ns = now_ns() + HANDLER_NS; now_ns() < end_ns;)
        continue;
}

__attribute__((constructor)) static void start(void)
{
    signal(SIGALRM, dawdle);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, PERIOD_US}, {0, PERIOD_US}}, NULL);
}
#endif
