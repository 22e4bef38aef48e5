// Which tasks need no run of their own, because another case's result tells all there is to know.
#pragma once

#include "harness/model/result.h"
#include "harness/run/setup/settings.h"

// The tasks of a run, with the result of each that has one by now.
typedef struct {
    const GArray *tasks;
    CaseResult *const *results;
} RunSoFar;

// Whether the control of the task's build has no result yet.
bool deferral_is_undecided(RunSoFar run, const Task *task);

// A skip, if the profiler cannot profile that control. Else NULL.
CaseResult *deferral_to_control(RunSoFar run, const Task *task, const RunSettings *settings);

// A skip, if the build's tool is the very one of the default build, which runs too. Else NULL.
CaseResult *deferral_to_default(RunSoFar run, const Task *task, const RunSettings *settings);
