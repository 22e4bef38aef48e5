// The part of a running profiler's output that has arrived since it was last taken.
#pragma once

#include "harness/suite/adapter.h"
#include "lib/profile.h"

typedef struct Arrivals Arrivals;

// `values` are those of the profiler's command. Both arguments must outlive the result.
Arrivals *arrivals_new(const Adapter *adapter, const PlaceholderValues *values);
void arrivals_free(Arrivals *arrivals);

// Reads what has come since the last look, without naming any address, and adds it to the file of
// the same name in the {dir} of `copy`. NULL if there is nothing new that can be read. It also sets
// an error while any file has a part that cannot, which may only be a write in progress.
Profile *arrivals_look(Arrivals *arrivals, const PlaceholderValues *copy, GError **error);

// Once a look has found that a file which was read is gone, cut or replaced, this says so for good.
const GError *arrivals_rotation(const Arrivals *arrivals);

// The next look begins its copies afresh.
void arrivals_take(Arrivals *arrivals);
