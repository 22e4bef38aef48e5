#include "state.h"

#include <sched.h>
#include <unistd.h>

FtShared *ft_shared;
FtLocal ft_local = {.shared_fd = -1, .parent_link = -1, .step = "main"};

// Not a mutex: a child of fork, and a new image, must be able to take it too.
void ft_lock(void)
{
    while (atomic_flag_test_and_set(&ft_shared->lock))
        sched_yield();
}

void ft_unlock(void)
{
    atomic_flag_clear(&ft_shared->lock);
}

bool ft_in_main_process(void)
{
    return ft_local.parent_link < 0 && getpid() == ft_local.pid;
}

uint64_t ft_phase_budget_ns(void)
{
    return ft_shared->options.cpu_ms * 1000000;
}

unsigned ft_hz(void)
{
    return ft_shared->options.hz;
}

void ft_progress(void)
{
    atomic_fetch_add_explicit(&ft_shared->progress, 1, memory_order_relaxed);
}

// splitmix64, which is the same under every libc.
double ft_random(double low, double high)
{
    ft_lock();
    uint64_t bits = ft_shared->random_state += 0x9e3779b97f4a7c15;
    ft_unlock();
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return low + (high - low) * (double)((bits ^ (bits >> 31)) >> 11) * 0x1p-53;
}

bool ft_is(const char *role_or_step)
{
    return strcmp(ft_local.step, role_or_step) == 0;
}

const char *ft_program(void)
{
    return ft_shared->program;
}
