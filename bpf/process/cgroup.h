// A cgroup of version 2, and which processes are in it or below it.
#pragma once

#include "lib/error.h"

#include <sys/types.h>

typedef struct {
    int fd;
    char *path; // as /proc/PID/cgroup spells it, with a last "/"
} Cgroup;

Cgroup *cgroup_open(const char *folder, GError **error);
void cgroup_free(Cgroup *cgroup);

// True also for a process that has gone, since it may have been.
bool cgroup_may_hold(const Cgroup *cgroup, pid_t pid);
