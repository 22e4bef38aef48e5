// Which profiler is judged. One that the user named is never swapped for another.
#pragma once

#include "harness/cli/run_options.h"
#include "harness/run/process/supervisor.h"

// If the user left the choice open and the default adapter cannot run here, swaps it for its
// fallback, and says so. The options then name that one, and its bundled baseline. Returns whether
// a probe has shown that the adapter can run.
bool choice_make(Supervisor *supervisor, RunOptions *options, Adapter **adapter);

// The path of the baseline that is bundled with the adapter which the options name, or NULL. Free
// it.
char *choice_bundled_baseline(const RunOptions *options);
