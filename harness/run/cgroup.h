// A cgroup of the run's own, for profilers that take one as their filter.
#pragma once

#include "lib/error.h"

// Makes a new one below ours in the version 2 hierarchy, and returns its folder. Free that.
char *cgroup_create(GError **error);

// Removes it and those below it. Their processes must have been reaped.
void cgroup_remove(const char *folder);
