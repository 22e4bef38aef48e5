// One aspect on its way to a verdict, over the rounds.
#pragma once

#include "harness/judge/aspect.h"
#include "harness/judge/statistics.h"

Inspection *inspection_new(const Aspect *aspect);
void inspection_free(Inspection *inspection);

// Gives it this result, unless it has been inspected or given up before.
void inspection_give_up(Inspection *inspection, Result result, const char *reason);

// Makes it unsupported if it needs any of `lacks`. `who` is what lacks them: "the profiler".
void inspection_require(Inspection *inspection, unsigned lacks, const char *who);

// Every round counts, also after it has passed.
void inspection_add_round(Inspection *inspection, const Round *round, Risks risks);

// Whether it looks wrong, though more samples are needed to be sure.
bool inspection_wants_round(const Inspection *inspection);

CheckResult *inspection_result(const Inspection *inspection);
