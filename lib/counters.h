// A profiler's counters: global ones, and a set for each process. A counter that the profiler did
// not report is absent, which is not the same as zero.
#pragma once

#include "lib/counter_names.h"

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t value[COUNTER_COUNT];
    bool present[COUNTER_COUNT];
} CounterSet;

typedef struct {
    int32_t pid;
    char *comm; // may be NULL
    CounterSet counters;
} ProcessCounters;

typedef struct {
    CounterSet global;
    GPtrArray *processes; // of ProcessCounters; a pid that was reused appears again
    // The adapter maps these, so the profiler has them. Many leave a count of 0 out.
    bool zero_if_absent[COUNTER_COUNT];
} Counters;

const char *counter_name(Counter counter);
const char *counter_meaning(Counter counter);
bool counter_from_name(const char *name, Counter *counter);

// Adds to a counter and makes it present, even if `amount` is 0.
void counter_set_add(CounterSet *set, Counter counter, uint64_t amount);

Counters *counters_new(void);
void counters_free(Counters *counters);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Counters, counters_free)

// Appends a process with no counters. The result belongs to `counters`.
ProcessCounters *counters_add_process(Counters *counters, int32_t pid, const char *comm);

// Leaves what has been counted since `earlier`. A maximum stays as it is.
void counters_subtract(Counters *counters, const Counters *earlier);

// The content of a counters file, as a new reference.
json_t *counters_to_json(const Counters *counters);
