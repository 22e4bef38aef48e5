// run --rerun: what an earlier run left failed or without a verdict, and whether that is settled.
#pragma once

#include "harness/cli/run_options.h"
#include "harness/model/result.h"
#include "harness/run/setup/settings.h"

typedef struct {
    RunResult *earlier;
    GPtrArray *open;  // of CaseResult, borrowed from `earlier`
    GArray *tasks;    // of Task, one for each of those
    GPtrArray *cases; // of Case, borrowed: those of the tasks, each once
    bool is_narrowed; // by SELECT
} Rerun;

// Gives `options` that run's seed, repetitions and strictness. There may be no task.
Rerun *rerun_plan(RunOptions *options, const Suite *suite, const Adapter *adapter, GError **error);
void rerun_free(Rerun *rerun);

// Whether a further build of a case spoilt that run, and so was not new to its baseline.
bool rerun_asks_for_builds(const Rerun *rerun);

// What the earlier run left open and `run` has not judged, or NULL. Free it.
char *rerun_find_gap(const Rerun *rerun, const RunResult *run);
