// The part of a running profiler's output that has arrived since it was last taken.
#pragma once

#include "harness/suite/adapter.h"
#include "lib/profile.h"

typedef struct Arrivals Arrivals;

// `values` are those of the profiler's command. Both arguments must outlive the result.
Arrivals *arrivals_new(const Adapter *adapter, const PlaceholderValues *values);
void arrivals_free(Arrivals *arrivals);

// Copies what is new to the {dir} of `copy`, under the same names, and reads it without naming any
// address. NULL with no error if nothing has come since the last look. An error may only mean
// that the profiler is in the middle of a write.
Profile *arrivals_look(Arrivals *arrivals, const PlaceholderValues *copy, GError **error);

// What the last look copied is no longer new.
void arrivals_take(Arrivals *arrivals);
