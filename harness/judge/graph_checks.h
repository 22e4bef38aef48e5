// The checks on whole stacks, for a workload that has a graph in place of machine code.
#pragma once

#include "harness/judge/aspect.h"

static inline bool round_has_graph(const Round *round)
{
    return round->evidence->code && round->evidence->code->graph;
}

// `owned_up` samples may stop short, since the profiler has counted them as failures.
void graph_inspect_roots(const Round *round, double owned_up, Inspection *inspection);
void graph_inspect_calls(const Round *round, Inspection *inspection);
void graph_inspect_places(const Round *round, Inspection *inspection);
