// doctor --json: adapters as flametest reads them, and whether each can run here.
#pragma once

#include "harness/run/process/supervisor.h"
#include "harness/suite/adapter.h"

// Prints one adapter, or all the bundled ones for NULL, and returns the exit code. Without a
// supervisor it probes none.
int doctor_print_json(Supervisor *supervisor, const Adapter *adapter);
