// What a profile says that it measured.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    MEASURES_CPU,     // "cpu"
    MEASURES_SAMPLES, // "samples": of running code, unless the profile names something else
    MEASURES_UNSAID,  // "time"
    MEASURES_OTHER,   // "wall", "space"
} Measured;

// What a sample type or a period type of pprof or OTLP is about.
Measured measures_type(const char *type);

// Of several sample types about running code, the one with the highest rank is likeliest to cover
// all of it in samples: "samples" before "cpu", and that before "gc_cpu" or "cycles".
int measures_rank(const char *type);

// What a count of such a type must be divided by to give samples: the period, if both are in
// events.
double measures_events_per_sample(const char *type, const char *period_type,
                                  const char *period_unit, int64_t period);

// The nanoseconds in a unit of time; 0 if it is no such unit.
uint64_t measures_unit_ns(const char *unit);

// A period in nanoseconds; 0 if it is not a positive length of time.
uint64_t measures_period_ns(int64_t period, const char *unit);

// The family of a perf event that samples running code, such as "cycles" for
// "cpu_atom/cycles/u"; NULL for any other event. The result is static.
const char *measures_perf_event(const char *event);
