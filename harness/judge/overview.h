// What a case's result shows besides its checks: its stacks, counters and costs, summed over the
// rounds.
#pragma once

#include "harness/judge/round.h"

typedef struct Overview Overview;

Overview *overview_new(void);
void overview_free(Overview *overview);

void overview_add_round(Overview *overview, const Round *round);

// For a round that can be weighed.
void overview_add_costs(Overview *overview, const Round *round);

// Sets the result's samples, folded, counters, costs, cpu_seconds, seed and named_by_us.
void overview_fill(const Overview *overview, CaseResult *result);
