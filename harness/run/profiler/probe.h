// Asking a profiler, before any case, whether it can run here and which version it is.
#pragma once

#include "harness/run/process/supervisor.h"
#include "harness/suite/adapter.h"

// Whether its `probe`, if it has one, succeeds. The error ends with its `remedy`, and names
// its `fallback`.
bool probe_can_run(Supervisor *supervisor, const Adapter *adapter, const Sampling *sampling,
                   GError **error);

// The first line that its `version` prints, or NULL. Free it.
char *probe_version(Supervisor *supervisor, const Adapter *adapter, const Sampling *sampling);
