// An adapter that cannot run here may name another that can.
#pragma once

#include "harness/cli/run_options.h"
#include "harness/run/supervisor.h"

// Swaps the adapter for its fallback, also in the options, and says so. It returns false, and
// changes nothing, if there is none that can run. `cause` is why the adapter itself cannot.
bool fallback_take(Supervisor *supervisor, RunOptions *options, Adapter **adapter,
                   const GError *cause);
