// Verdicts on a whole run. Its counts together show faults that are too small for one case: a loss
// of 5% of the samples, or a fault in 3% of the stacks.
#pragma once

#include "harness/model/result.h"

// New CheckResults, one for each pool that any of these CaseResults counts for. It needs only
// what results.json holds, so the cases may be those of several shards.
GPtrArray *whole_run_judge(const GPtrArray *cases);

// Replaces the run's checks with those of its cases.
void whole_run_fill(RunResult *run);
