// Getting a case's workload ready to run.
#pragma once

#include "harness/run/supervisor.h"
#include "harness/suite/suite.h"

// Builds a further build, or a user's case, unless it is up to date. The error has the compiler's
// last lines.
bool builder_ensure(Supervisor *supervisor, const Case *entry, double timeout_factor,
                    GError **error);
