// Keeps a whole run, the profiler and the workloads together, apart from the rest of the machine.
#pragma once

#include "harness/suite/adapter.h"

// Fails, with the remedy, unless the run is confined as the adapter asks or could be.
bool confinement_check(const Adapter *adapter, GError **error);

// Confines the run if the adapter asks for it and confinement_check allows it. Call it before any
// child is started. For a pid namespace it returns in a new process, and the caller's own only
// passes signals on and exits as that one does.
bool confinement_enter(const Adapter *adapter, GError **error);
