// Where a profiler is known to depart from the expectations, and why. docs/ci.md describes
// the file.
#pragma once

#include "harness/suite/suite.h"

typedef struct Baseline Baseline;

// The id that only an entry for all cases matches.
#define BASELINE_ANY_CASE "*"

// `name_or_path` may name a bundled adapter. The suite must outlive the baseline.
Baseline *baseline_open(const char *name_or_path, const Suite *suite, GError **error);

// The same for a file that will be updated. It need not exist, but must be writable.
Baseline *baseline_open_to_update(const char *name_or_path, const Suite *suite, GError **error);

void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

// Gives the entries' conditions something to test: "kernel", "processor" and the like. Those on a
// runtime's version learn it from the results that are marked.
void baseline_set_fact(Baseline *baseline, const char *name, const char *value);

// For a run that asks for no further build. One that a default run has gained is then new.
void baseline_expect_default_builds(Baseline *baseline);

// Gives each of its checks a listing.
void baseline_mark_case(Baseline *baseline, CaseResult *result);

// How much of the suite a run was.
typedef enum {
    EXTENT_SOME_CASES,
    EXTENT_ONE_SHARD, // of all cases
    EXTENT_ALL_CASES,
} Extent;

// Marks the whole run's checks, and adds a problem for each line that is about nothing, and for
// each runtime that the profiler has stopped claiming. Without all cases, a listed one may pass.
void baseline_mark_run(Baseline *baseline, RunResult *run, Extent extent, unsigned runtimes);

// Whether an entry for this very case, or the whole run, lets the check fail.
bool baseline_lists(const Baseline *baseline, const char *case_id, const char *check);

// Whether an entry that names the check lets it fail in the case with this count.
bool baseline_allows(const Baseline *baseline, const char *case_id, const char *check,
                     const CheckResult *count);

typedef struct {
    RunResult *run;
    const GPtrArray *further_cases; // of CaseResult: more runs of its cases
    Extent extent;
    unsigned runtimes;                       // that the profiler claims
    void (*judge_whole_run)(RunResult *run); // it leaves out what is listed, so it is done again
} BaselineLesson;

// Rewrites the file to fit the run, from what it holds now, and marks the run's cases again.
// Returns lines that say what changed; free them.
char *baseline_update(Baseline *baseline, const BaselineLesson *lesson, GError **error);
