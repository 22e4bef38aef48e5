// A workload's run with no profiler, which shows whether it comes to a bad end by itself,
// and what it holds by itself.
#pragma once

#include "harness/run/cost/holdings.h"

// Runs what `first` ran, to its end. NULL if it cannot be started, or the run was interrupted.
Target *solo_run(Supervisor *supervisor, const Target *first, const char *temp, Holdings *holdings);

// Borrows from `solo`, which may be NULL.
SoloEvents solo_events(const Target *solo);
