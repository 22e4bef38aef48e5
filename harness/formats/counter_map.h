// An adapter's map from a profiler's names to our counters, and what a page shows of the names that
// it lacks.
#pragma once

#include "harness/formats/prometheus.h"
#include "harness/formats/reader.h"
#include "lib/counters.h"

typedef struct CounterMap CounterMap;

// `names` may be NULL. If it is wrong, the reader fails and the result is NULL.
CounterMap *counter_map_new(GHashTable *names, Reader *reader);
void counter_map_free(CounterMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CounterMap, counter_map_free)

// Marks the counters that a series of the page counts toward: those that the map gives it, or else
// the one of ours that it is named after. Returns whether there is any.
bool counter_map_take(CounterMap *map, const Series *series, double value,
                      bool wanted[COUNTER_COUNT]);

// A comment line of Prometheus text, which may give the type of the series after it.
void counter_map_take_comment(CounterMap *map, const char *line);

// After the last series: says which absent counters are 0, and which are unknown.
void counter_map_conclude(const CounterMap *map, Counters *counters);
