// What a workload measured of itself.
#pragma once

#include "harness/model/moment.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    TRUTH_OK,
    TRUTH_SKIP,
    TRUTH_HARMED,
    TRUTH_BROKEN
} TruthStatus;

typedef struct {
    char *name;
    uint64_t cpu_ns;
    uint64_t warmup_ns; // unjudged work in the library that this phase works in
    uint64_t wall_ns;   // its elapsed time, summed over its threads; 0 if unknown
} TruthPhase;

typedef struct {
    char *role;
    int32_t pid;
} TruthProcess;

// One that the workload library started.
typedef struct {
    int32_t pid, tid;
    uint64_t cpu_ns; // 0 if its work never returned
} TruthThread;

typedef struct {
    Moment attached;               // the first gate opened, or the main process's last image began
    Moment work_began, work_ended; // the first phase, and the last
    Moment finished;               // it went to the last gate
} TruthTimes;

// From the workload's start to the last gate. Both are 0 if unknown.
typedef struct {
    uint64_t cpu_ns; // of all its threads and children
    uint64_t wall_ns;
} TruthLifetime;

typedef struct {
    char *path;
    char *case_id;
    uint64_t seed;
    TruthStatus status;
    char *reason;
    uint64_t warmup_ns; // all unjudged work
    int32_t warmup_tid; // the thread that warmed up at the gate; 0 if unknown
    GArray *phases;     // of TruthPhase
    GArray *processes;  // of TruthProcess
    GArray *tids;       // of int32_t: some of the threads that worked; may be empty
    GHashTable *facts;  // from a name to a double

    // A truth may lack these.
    GArray *threads; // of TruthThread, or NULL
    TruthTimes times;
    TruthLifetime lifetime;
    int64_t program_mtime_ns;
    char *runtime_version; // as "3.11.7", or NULL
} Truth;

Truth *truth_new(const char *path);
void truth_free(Truth *truth);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Truth, truth_free)

// The phase of this name, or NULL.
const TruthPhase *truth_phase(const Truth *truth, const char *name);
