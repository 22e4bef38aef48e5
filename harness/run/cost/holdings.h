// What a workload's own process holds and uses. A profiler that is inside it adds to that.
#pragma once

#include "harness/model/costs.h"
#include "harness/run/workload/target.h"

#include <math.h>

#define NO_HOLDINGS ((Holdings){NAN, NAN, NAN})

// Raises the peaks to what its main process has now.
void holdings_look(Holdings *holdings, const Target *target);

// Once it has left its truth, takes the work that it reports off the CPU time.
void holdings_take_off_work(Holdings *holdings, const Target *target);

// The CPU time of its phases and its warm-up.
double holdings_reported_seconds(const Target *target);

// The kernel's record of the peak of a child of ours and of all that it has reaped, or NAN.
double holdings_last_peak(const Reaped *reaped);
