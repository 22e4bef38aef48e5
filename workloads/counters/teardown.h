// Children that do nothing but give up a large address space, which keeps the kernel busy at a time
// when the thread has no user stack to unwind.
#pragma once

#include <flametest/workload.h>

#include <sys/mman.h>

enum {
    BALLAST_SIZE = 32 << 20,
    MAX_CHILDREN = 2000
};

// Small pages, because the time goes into page tables.
static inline void map_ballast(void)
{
    char *ballast =
        mmap(NULL, BALLAST_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    FT_CHECK(ballast != MAP_FAILED);
    madvise(ballast, BALLAST_SIZE, MADV_NOHUGEPAGE);
    memset(ballast, 1, BALLAST_SIZE);
    ft_progress();
}

// A child takes about as long to tear its page tables down as the parent took to copy them.
static inline void fork_children(void (*end_child)(void))
{
    ft_no_warm_up();
    uint64_t end_ns = ft_cpu_ns() + ft_phase_budget_ns() / 4;
    for (int count = 0; count == 0 || (count < MAX_CHILDREN && ft_cpu_ns() < end_ns); count++) {
        pid_t child = ft_fork("child");
        if (child == 0)
            end_child();
        ft_reap(child);
    }
}
