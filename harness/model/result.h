// Verdicts: of a check, of a case, of a run. Each struct owns all that it points to.
#pragma once

#include "harness/model/check_kind.h"
#include "harness/model/costs.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    RESULT_PASS,
    RESULT_FAIL,
    RESULT_UNSUPPORTED,
    RESULT_SKIP,
    RESULT_INCONCLUSIVE,
    RESULT_BROKEN,
    RESULT_COUNT,
} Result;

typedef enum {
    LEVEL_MUST,
    LEVEL_SHOULD
} Level;

// One of the commonest stacks that came closest to a pattern, or that should not be there.
typedef struct {
    GStrv frames; // the root first; long ones are shortened in the middle
    double count;
    int parts_at; // the index of the frame at which it parts from the pattern, or -1
    char *note;   // how, in words: "here the caller should be orphan_worker"; may be NULL
} NearStack;

// How far a count may be off, as a share of the samples or of its limit. Both are infinite, or
// none.
typedef struct {
    double too_few, too_many;
} Bound;

// What a baseline says of a check. listing.h says what follows from it.
typedef struct {
    unsigned results; // a bit for each Result that it allows; 0 without a baseline
    Bound bound;
    char *reason; // of its entry; NULL if it has none
    bool is_new;  // the baseline is older than the check
} Listing;

typedef struct {
    char *name;
    CheckKind kind;
    Level level;
    Result result;
    bool started_late;  // it failed because the profiler missed the start of the work
    bool is_share;      // `observed` is a part of `base`, not a count that was due
    bool is_borderline; // its count is so near an edge that another run may end otherwise
    bool has_given;     // the profile has what is optional in this aspect, such as lines
    Listing listing;
    double observed, expected; // NAN where there is no such number
    double base;               // the samples that a share is of, or that were due; else NAN
    double stalled;            // the most samples that stalls of the machine can have lost or added
    char *pool;                // the check of the whole run that it counts for; may be NULL
    char *cause;               // of a failure, if the check has its own; else NULL
    char *rule;                // what was expected, in words
    char *message;             // what was seen, or why there is no verdict
    char *needs;               // the abilities that it takes for granted, as "a, b"; NULL if none
    GStrv functions;           // the names or globs that the check is about, to mark in pictures
    GPtrArray *near_stacks;    // of NearStack; filled for a failure
} CheckResult;

typedef struct {
    char *id, *title, *cause;
    GStrv sources;
    Result result;
    char *message;     // why the case as a whole has no verdict, or a note on it; may be NULL
    char *log;         // the profiler's command and the end of its output, if they matter; or NULL
    char *mode;        // may be NULL
    char *command;     // the shell command that repeats it; may be NULL
    char *folder;      // its files, relative to the run's folder; may be NULL
    bool is_control;   // its case is the control of a runtime
    bool control_only; // it ran as the control, and was not selected
    bool misspelt;     // it is broken because its expectation names what its workload lacks
    bool named_by_us;  // the harness looked names up, not the profiler
    unsigned repetition, rounds;
    uint64_t seed;
    double seconds;         // from its start to its verdict
    double running_seconds; // of those, with the workload or the profiler running
    double cpu_seconds;     // the CPU time of its phases, over all rounds
    double wall_seconds;    // their elapsed time, summed over their threads
    double samples;         // that were judged
    GPtrArray *checks;      // of CheckResult
    char *folded;           // its commonest stacks as folded text, for a flame graph; may be NULL
    GHashTable *counters;   // from a name to a double, summed over its processes; may be empty
    Costs costs;

    char *lacks;           // it is unsupported for want of these abilities, as "a, b"; else NULL
    char *deferred_to;     // it is a skip, since this other case tells all; else NULL
    char *runtime;         // its name; may be NULL
    char *runtime_version; // of what ran the workload, as "3.11.7"; may be NULL
} CaseResult;

typedef struct {
    char *flametest_version, *started; // ISO 8601
    char *profiler_name, *profiler_version;
    char *kernel, *architecture, *processor, *compiler;
    unsigned cores, hz, jobs;
    unsigned shard, shards; // 1 of 1 if the run was not split
    uint64_t seed;
    double seconds;
    bool interrupted;     // it stopped before its end
    bool failed_fast;     // and did so at its first new failure
    bool strict;          // a failed `should` check fails the run too
    GPtrArray *cases;     // of CaseResult
    GPtrArray *checks;    // of CheckResult: verdicts on the counts of all cases together
    GPtrArray *problems;  // of strings: what else fails the run, such as a stale baseline entry
    GPtrArray *unclaimed; // of ids: cases left out because the profiler does not claim the runtime
} RunResult;

// Whether the workload or the profiler did not survive, which leaves the other checks skipped.
bool case_result_is_cut_short(const CaseResult *result);

// Whether a skip of this check says nothing new of the profiler: the case was cut short or
// deferred, or the check takes whatever samples there are, as the whole run's and the judge's own
// checks do.
bool case_result_excuses_skip(const CaseResult *result, const CheckResult *check);

const char *result_name(Result result);
bool result_from_name(const char *name, Result *result);

NearStack *near_stack_copy(const NearStack *stack);

// These start with empty arrays and tables, and NULL strings.
CheckResult *check_result_new(const char *name, CheckKind kind, Level level);
CaseResult *case_result_new(const char *id);
RunResult *run_result_new(void);

GPtrArray *check_results_new(void);

// What stands for a case's id where a check of the whole run is listed, as in a baseline.
#define WHOLE_RUN_ID "run"

// A case that has the whole run's checks, which it shares. The caller frees it.
CaseResult *case_result_of_whole_run(GPtrArray *checks);

// NULL if none of the CheckResults has this name.
CheckResult *check_results_find(const GPtrArray *checks, const char *name);

void case_result_free(CaseResult *result);
void run_result_free(RunResult *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CaseResult, case_result_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunResult, run_result_free)
