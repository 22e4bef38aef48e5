// A profiler whose timer fires on the kernel's tick delivers another rate on each kernel. Its
// adapter gives a safe `hz`, and a `max_hz` up to which the control may find a faster one.
#pragma once

#include "harness/run/runner.h"

// Raises the `hz` of the settings' adapter to the fastest rate that it delivers in the control.
void fastest_rate_choose(Supervisor *supervisor, RunSettings *settings, Adapter *adapter,
                         const Case *control);

// The rate of this kernel's tick if `hz` is near it, or 0.
unsigned fastest_rate_tick_near(double hz);
