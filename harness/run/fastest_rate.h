// A profiler whose timer fires on the kernel's tick delivers another rate on each kernel. Its
// adapter gives a safe `hz`, and a `max_hz` up to which the control may find a faster one.
#pragma once

#include "harness/run/runner.h"

// The fastest rate that the profiler is seen to deliver in the control; the adapter's `hz` if none.
unsigned fastest_rate_find(Supervisor *supervisor, const RunSettings *settings,
                           const Case *control);

// The rate of this kernel's tick if `hz` is near it, or 0.
unsigned fastest_rate_tick_near(double hz);
