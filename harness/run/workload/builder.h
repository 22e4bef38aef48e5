// Getting a case's workload ready to run.
#pragma once

#include "harness/run/process/supervisor.h"
#include "harness/suite/suite.h"

// Whether a workload has to be built, and gcc or make is missing. No stand-in can then say so.
bool builder_has_no_compiler(const Case *entry);

// Why the builder made a stand-in in place of the workload, or NULL if it did not. Free it.
char *builder_stand_in_reason(const Case *entry);

// Builds a further build, or a user's case, unless it is up to date. The error has the compiler's
// last lines.
bool builder_ensure(Supervisor *supervisor, const Case *entry, double timeout_factor,
                    GError **error);

// The version of the compiler or interpreter that it was built for, or NULL. Free it.
char *builder_tool_version(const Case *entry);
