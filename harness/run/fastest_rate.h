// A profiler whose timer fires on the kernel's tick delivers another rate on each kernel. Its
// adapter gives a safe rate, and a highest one up to which the control may find a faster.
#pragma once

#include "harness/run/runner.h"

// Raises the settings' sampling to the fastest rate that the profiler delivers in the control.
void fastest_rate_choose(Supervisor *supervisor, RunSettings *settings, const Case *control);
