// How much of a processor threads ask for. On a busy machine, one that spins gets far less than it
// asks for, and by its CPU time alone it would look cheap.
#pragma once

#include "harness/run/process/footprint.h"

typedef struct Demand Demand;

Demand *demand_new(void);
void demand_free(Demand *demand);

// The processors that those of `threads` (ThreadTimes) which are bound by one have asked for since
// the last call, which was `seconds` ago.
double demand_since_last(Demand *demand, const GArray *threads, double seconds);
