// What a profiler is known to do: the checks that it fails, each with its reason, and those that it
// passes. docs/baselines.md describes the file.
#pragma once

#include "harness/model/result.h"
#include "lib/error.h"

typedef enum {
    ORIGIN_NONE,    // there is no such check
    ORIGIN_RETIRED, // there was, in an earlier release
    ORIGIN_SETTLED, // every baseline knows of it: it is the user's own, or is as it was in 0.1.0
    ORIGIN_RECENT,  // a baseline knows of it only if it says so
} CheckOrigin;

typedef struct {
    CheckOrigin (*of)(const char *case_id, const char *check, void *context);
    void *context;
} Origins;

typedef struct Baseline Baseline;

// With `may_be_missing`, a file that does not exist is an empty baseline.
Baseline *baseline_load(const char *path, bool may_be_missing, Origins origins, GError **error);
void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

bool baseline_lists(const Baseline *baseline, const char *case_id, const char *check);

// Marks its checks as known, new or lost.
void baseline_apply(const Baseline *baseline, CaseResult *result);

// Appends "PATH:LINE: ..." to `problems` for each entry whose check no longer exists.
void baseline_find_stale(const Baseline *baseline, GPtrArray *problems);

// Changes it to fit these CaseResults, which may hold a case many times.
void baseline_update(Baseline *baseline, const GPtrArray *cases);

// Replaces its file in one step. Returns a line that says what changed; free it.
char *baseline_save(const Baseline *baseline, GError **error);
