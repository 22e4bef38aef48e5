// A profiler's counters: global ones, and a set for each process. A counter that the profiler did
// not report is absent, which is not the same as zero.
#pragma once

#include "lib/counter_names.h"

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

// Why a counter's value says nothing of the work.
typedef enum {
    DOUBT_NONE,
    DOUBT_ABSENT,
    DOUBT_EMPTY,
    DOUBT_RENAMED,
    DOUBT_RESET,
    DOUBT_VANISHED,
} CounterDoubt;

// What it means that a counter is not there.
typedef enum {
    ABSENCE_NO_SUCH_COUNTER,
    ABSENCE_ZERO,    // the adapter maps it, and the profiler leaves a count of 0 out
    ABSENCE_UNKNOWN, // the adapter maps it, and nothing shows that
} Absence;

// As in a counters file. Each ends with NULL.
extern const char *const counter_doubt_names[], *const absence_names[];

typedef struct {
    uint64_t value[COUNTER_COUNT];
    bool present[COUNTER_COUNT];
    CounterDoubt doubt[COUNTER_COUNT]; // a global one holds for every process too
} CounterSet;

typedef struct {
    int32_t pid;
    char *comm; // may be NULL
    CounterSet counters;
} ProcessCounters;

typedef struct {
    CounterSet global;
    GPtrArray *processes; // of ProcessCounters; a pid that was reused appears again
    Absence absence[COUNTER_COUNT];
    GHashTable *series; // the values that were added up, as in counters_note_series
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

// Keeps one of the values that a counter is the sum of. `pid` is 0 for a global one.
void counters_note_series(Counters *counters, const char *name, int32_t pid, Counter counter,
                          double value);

// Leaves what has been counted since `earlier`. A maximum stays as it is. A counter is in doubt if
// one of its series has fallen or gone.
void counters_subtract(Counters *counters, const Counters *earlier);

// The content of a counters file, as a new reference.
json_t *counters_to_json(const Counters *counters);
