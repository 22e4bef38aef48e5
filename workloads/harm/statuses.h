// For children that end otherwise than with 0, which ft_fork and ft_reap take for harm.
#pragma once

#include <flametest/workload.h>

#include <sys/wait.h>
#include <unistd.h>

static inline pid_t fork_unwatched(void)
{
    pid_t child = fork();
    FT_CHECK(child >= 0);
    if (child > 0)
        ft_process_add("child", child);
    return child;
}

static inline int wait_for_status(pid_t child)
{
    int status;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            ft_harmed("the status of a child was lost: %s", strerror(errno));
    ft_progress();
    return status;
}
