// Seeing that a profiler samples, when it does not say so.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

// Whether this leader of a session holds a perf event, and has done setting it up: no thread of
// the session is running.
bool perf_event_is_set_up(pid_t leader);
