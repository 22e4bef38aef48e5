// What a check is about. Its result carries this, so that nobody has to read its name.
#pragma once

#include <stdbool.h>

// Every case has these two checks without saying so.
#define CHECK_WORKLOAD_SURVIVES "workload-survives"
#define CHECK_PROFILER_SURVIVES "profiler-survives"

// And this one, unless another check is selected.
#define CHECK_NOT_EMPTY "profile/not-empty"

// These two are checks of the whole run only.
#define CHECK_SAMPLES_DUE "samples-due"
#define CHECK_STRAY_STACKS "stray-stacks"

typedef enum {
    // An expectation states these.
    CHECK_KIND_NUMBER, // a counter or a fact
    CHECK_KIND_PHASE,  // the samples that are due for a phase
    CHECK_KIND_STACKS, // the share of stacks that match
    // The judge adds these.
    CHECK_KIND_ASPECT,
    CHECK_KIND_PRESENCE,
    CHECK_KIND_COST,
    CHECK_KIND_SURVIVAL,
    CHECK_KIND_POOLED, // the counts of stated checks, over the whole run
} CheckKind;

// Ends in NULL.
extern const char *const check_kind_names[];

static inline bool check_kind_is_on_samples(CheckKind kind)
{
    return kind == CHECK_KIND_PHASE || kind == CHECK_KIND_STACKS;
}

// Whether it takes whatever the case's profile or run has to show, and may well find nothing.
static inline bool check_kind_is_automatic(CheckKind kind)
{
    return kind == CHECK_KIND_ASPECT || kind == CHECK_KIND_PRESENCE || kind == CHECK_KIND_COST;
}

// For a file that holds only the name, or a glob: a baseline, or older results. A name cannot tell
// the kinds of stated checks apart, so each of those is CHECK_KIND_STACKS.
CheckKind check_kind_of_stored_name(const char *name);
