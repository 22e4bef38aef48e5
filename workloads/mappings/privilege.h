// For cases that change their root folder or their mounts.
#pragma once

#include <flametest/workload.h>

#include <sched.h>
#include <unistd.h>

// An ordinary user gets the right to do so in a user namespace. Call it before starting a thread.
static inline void gain_privilege_or_skip(void)
{
    if (geteuid() != 0 && unshare(CLONE_NEWUSER) != 0)
        ft_skip("it needs root or a user namespace: %s", strerror(errno));
}
