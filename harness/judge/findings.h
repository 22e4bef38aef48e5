// Verdicts on a whole run. Its counts together show faults that are too small for one case: a loss
// of 5% of the samples, or a fault in 3% of the stacks.
#pragma once

#include "harness/model/result.h"

#define FINDING_SAMPLES_DUE "samples-due"
#define FINDING_STRAY_STACKS "stray-stacks"

// New CheckResults, one for each finding that any of these CaseResults counts for. It needs only
// what results.json holds, so the cases may be those of several shards.
GPtrArray *findings_of_cases(const GPtrArray *cases);

// Replaces the run's findings with those of its cases.
void findings_fill(RunResult *run);
