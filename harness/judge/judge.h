// Weighs profiles against an expectation, pooling the counts of round after round. No I/O.
#pragma once

#include "harness/judge/evidence.h"

typedef struct Judge Judge;

// Whether every case gets a check of this name from the judge.
bool judge_has_automatic_check(const char *name);

// The expectation and the settings' strings must outlive the judge.
Judge *judge_new(const char *case_id, const Expectation *expectation,
                 const JudgeSettings *settings);
void judge_free(Judge *judge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Judge, judge_free)

// The CPU time a phase that the next round should have. 0 if there should be none: all is
// decided, the limit of rounds is reached, or (before the first) the profiler supports no check.
unsigned judge_next_cpu_ms(const Judge *judge);

// Adds a round. A check that is decided stays so. Nothing of `evidence` is kept. It is an error,
// with the expectation's file and line, if a check names a phase, role or fact that a truth with
// the status "ok" lacks.
bool judge_add_round(Judge *judge, const Evidence *evidence, GError **error);

// Whether a survival check has failed, or is broken.
bool judge_saw_mishap(const Judge *judge);

// Gives every undecided check, and so the case, this result for this reason.
void judge_abandon(Judge *judge, Result result, const char *reason);

// The verdict so far; the caller frees it.
CaseResult *judge_result(const Judge *judge);
