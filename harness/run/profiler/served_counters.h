// Counters that a profiler serves over HTTP. They count from its start, so what matters is their
// rise.
#pragma once

#include "harness/run/workload/targets.h"
#include "harness/suite/adapter.h"

// Each keeps the page in `folder`. The second also writes the rise since the first to `path`, as
// a counters file.
bool served_counters_note_start(Targets *targets, const Adapter *adapter, const char *folder,
                                GError **error);
bool served_counters_write_rise(Targets *targets, const Adapter *adapter, const char *folder,
                                const char *path, GError **error);
