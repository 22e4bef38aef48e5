// A cgroup of the run's own, for profilers that take one as their filter, and those that limit us.
#pragma once

#include "lib/error.h"

// Makes a new one below ours in the version 2 hierarchy, and returns its folder. Free that.
char *cgroup_create(GError **error);

// Removes it and those below it. Their processes must have been reaped.
void cgroup_remove(const char *folder);

// The folders of the cgroups whose CPU limits hold for us: ours and those above it. Free them.
GStrv cgroup_cpu_folders(void);
