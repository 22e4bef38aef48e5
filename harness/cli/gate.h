// A run against a baseline: what counts as news, and how --update-baseline learns.
#pragma once

#include "harness/model/result.h"
#include "harness/run/runner.h"
#include "harness/suite/baseline.h"

typedef struct Gate Gate;

// `name_or_path` may name a bundled adapter. With `may_be_missing`, a file that does not exist is
// an empty baseline. The suite must outlive the gate.
Gate *gate_open(const char *name_or_path, bool may_be_missing, const Suite *suite, GError **error);
void gate_free(Gate *gate);

const Baseline *gate_baseline(const Gate *gate);

void gate_mark_case(const Gate *gate, CaseResult *result);

// Marks the run's findings, and adds a problem for each stale entry. In a run of only some cases, a
// listed finding may pass.
void gate_mark_run(const Gate *gate, RunResult *run, bool has_every_case);

// Rewrites the baseline from a run and from further runs of its cases, which may be empty, and
// marks the run's cases again. Returns a line that says what changed; free it.
char *gate_update(Gate *gate, RunResult *run, const GPtrArray *further_cases, bool has_every_case,
                  GError **error);
