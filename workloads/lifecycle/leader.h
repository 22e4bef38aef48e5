// For a thread that goes on after the main thread has called pthread_exit.
#pragma once

#include <flametest/workload.h>

#include <pthread.h>
#include <sched.h>

// The join returns a moment before the kernel makes the leader a zombie.
static inline void wait_for_exit(pthread_t leader)
{
    FT_CHECK((errno = pthread_join(leader, NULL)) == 0);
    while (!ft_leader_is_zombie())
        sched_yield();
}
