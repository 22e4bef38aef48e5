// Preloaded into a workload, this stands for a profiler that is a library and has one costly bug.
#define _GNU_SOURCE
#include <dlfcn.h>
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
