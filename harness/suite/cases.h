// The cases of a suite, and finding them by id, area, runtime or glob.
#pragma once

#include "harness/model/expectation.h"

typedef struct Case Case;
struct Case {
    char *id;    // "area/name", or "area/name:build"
    char *build; // NULL for the default build
    const Expectation *expectation;
    unsigned needs;        // Ability: what this build needs besides the expectation's
    char *source;          // the workload's source file
    char *program;         // where the workload is, or will be once it is built
    bool is_bundled;       // else it is from a --suite
    bool prebuilt;         // else the builder makes it when it is needed
    bool at_default_rate;  // of the profiler, and not at the rate of the run
    bool is_on_request;    // a further build that a default run leaves out
    bool is_plain_version; // its build is only a version of the tool, and is named after it
    const Case *control;   // of its runtime
    // That control in this case's build, if the build is one of the runtime itself. Else NULL.
    const Case *build_control;
};

typedef struct {
    GPtrArray *cases; // of Case, every build of each, sorted by id
    GPtrArray *expectations;
} Suite;

// The case with this id. The error suggests the nearest.
const Case *suite_find(const Suite *suite, const char *id, GError **error);

// The control of the first runtime in a set.
const Case *suite_control(const Suite *suite, unsigned runtimes, GError **error);

// The cases that any of these ids, areas, runtimes or globs selects, borrowed; all of them if there
// is no selector. An id is one build, and the others bring those of a default run. All builds come
// with `all_builds`, or for a selector that has a colon.
GPtrArray *suite_select(const Suite *suite, const char *const *selectors, bool all_builds,
                        GError **error);

// The same for a profiler that claims these runtimes. The cases of others go to `unclaimed`, unless
// a selector names nothing but such cases.
GPtrArray *suite_select_claimed(const Suite *suite, const char *const *selectors, bool all_builds,
                                unsigned runtimes, GPtrArray *unclaimed, GError **error);

// Narrows a selection. It is an error if no case has the check.
bool suite_keep_with_check(GPtrArray *cases, const char *check, GError **error);

// Narrows it to one shard, counted from 1. The cases that count are shared evenly, and so are the
// rest. Returns how many count in all shards together.
unsigned suite_keep_shard(GPtrArray *cases, unsigned shard, unsigned shards,
                          bool (*counts)(const Case *entry, const void *data), const void *data);
