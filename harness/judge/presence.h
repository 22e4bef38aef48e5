// Whether a profile holds anything of the workload. A profiler that now and then writes one that
// does not has a fault of its own, whichever case is running. One that does so again and again in
// one case has met what that case is about.
#pragma once

#include "harness/judge/verdict.h"

VerdictsOpen presence_open;
bool presence_has(const char *name);
