// A profiler's known failures: a text file with a check a line, each with its reason.
#pragma once

#include "harness/model/result.h"
#include "lib/error.h"

typedef struct Baseline Baseline;

// With `may_be_missing`, a file that does not exist is an empty baseline.
Baseline *baseline_load(const char *path, bool may_be_missing, GError **error);
void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

// Marks the checks that it lists as known.
void baseline_apply(const Baseline *baseline, CaseResult *result);

typedef bool (*CheckExists)(const char *case_id, const char *check, void *context);

// Appends "PATH:LINE: ..." to `problems` for each entry whose check no longer exists.
void baseline_find_stale(const Baseline *baseline, CheckExists exists, void *context,
                         GPtrArray *problems);

// Rewrites its file, in one step, to fit these CaseResults, and then holds the new entries.
// Returns a line that says what changed; free it.
char *baseline_update(Baseline *baseline, const GPtrArray *cases, CheckExists exists, void *context,
                      GError **error);
