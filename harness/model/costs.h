// What a profiler costs, and what it may cost. docs/checks.md says how each is measured.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    COST_CPU,
    COST_MEMORY,
    COST_DESCRIPTORS,
    COST_OVERHEAD, // from here on, each is measured by a case of its own
    COST_STEADY_CPU,
    COST_MEMORY_GROWTH,
    COST_DESCRIPTOR_GROWTH,
    COST_COUNT,
} Cost;

// Seconds, bytes or a count, and for a time also a share of the workload's CPU time.
typedef struct {
    double fixed, share;
    bool given;
} CostBudget;

// What a case is made to measure, besides what every case does.
typedef enum {
    COST_CASE_NONE,
    COST_CASE_OVERHEAD,
    COST_CASE_CHURN,
} CostCase;

#define COST_SCOPE_OWN "own"         // the profiler ran for this case alone
#define COST_SCOPE_SHARED "shared"   // it ran for several at once
#define COST_SCOPE_LIBRARY "library" // it is inside the workload

// A reading while the workload waits. Memory and descriptors include those of its main process,
// where a profiler that is a library keeps its own.
typedef struct {
    double done; // processes, libraries or steps so far
    double profiler_cpu_seconds, workload_cpu_seconds;
    double anonymous_bytes, descriptors;
    double side_threads_cpu_seconds; // the workload's, but for its main thread's
    // The processors that busy threads have asked for since the last checkpoint.
    double profiler_demand, side_threads_demand;
} Checkpoint;

// What a workload's own process has, with or without a profiler inside it.
typedef struct {
    double cpu_seconds; // besides the work that it reports
    double peak_memory_bytes, descriptors;
} Holdings;

// What the harness measured in one recording. A figure that it could not take is NAN.
typedef struct {
    const char *scope; // NULL if nothing was measured
    double cpu_seconds, peak_memory_bytes, descriptors;
    double workloads_cpu_seconds; // of all that the profiler served
    double background_share;      // of a thread's time, that the machine takes with no profiler
    double interrupt_seconds;     // the length of one of those interruptions
    const GArray *checkpoints;    // of Checkpoint; may be NULL
    Holdings hosted;              // all 0 where the profiler has no way into the workload
    const Holdings *alone;        // the same in a run with no profiler; NULL if there was none
} Usage;

// The figures of a case, over its rounds. One that does not exist is NAN.
typedef struct {
    char *scope; // NULL if there are none
    double cpu_seconds, peak_memory_bytes, descriptors;
    double overhead, taken_seconds; // the share taken from the workload, and that much of its time
} Costs;

// "12.5 MiB", "340 ms", "1.8%" and "28". Free them.
char *costs_format_bytes(double bytes);
char *costs_format_seconds(double seconds);
char *costs_format_share(double share);
char *costs_format_count(double count);
