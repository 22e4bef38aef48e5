// Keeps a run, the profiler and the workloads together, apart from the rest of the machine.
#pragma once

#include "harness/suite/adapter.h"
#include "lib/profile.h"

// What a process gets that runs the profiler in these modes. For all of the adapter's modes, it is
// what the whole run gets.
Confinement confinement_needed(const Adapter *adapter, unsigned modes);

// Fails, with the remedy, unless the whole run is confined as it needs to be, or could be.
bool confinement_check(const Adapter *adapter, GError **error);

// Confines the whole run if it needs that and confinement_check allows it. Call it before any
// child is started. For a pid namespace it returns in a new process, and the caller's own only
// passes signals on and exits as that one does.
bool confinement_enter(const Adapter *adapter, GError **error);

// The same for a worker, whose mode may need more than the run has; here a refusal is an error.
// A confined worker also gets a /tmp of its own, while the run's reports go to the machine's.
bool confinement_enter_worker(const Adapter *adapter, Mode mode, GError **error);

// A pid namespace does not blind BPF or `perf record -a`. Fails if it was we who chose one, and
// the profile shows processes outside it.
bool confinement_check_profile(const Adapter *adapter, Mode mode, const Profile *profile,
                               GError **error);
