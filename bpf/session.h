// One run of the profiler, from its targets to its files.
#pragma once

#include "bpf/options.h"

// Whether the backend can sample here.
bool session_check(const Options *options, GError **error);

// `*status` is the command's, or 0 if there is none.
bool session_run(const Options *options, int *status, GError **error);
