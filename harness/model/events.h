// What the harness saw of one run of a workload and its profiler, with no word on whose fault
// anything was. All strings are borrowed, and NULL where there is nothing to say.
#pragma once

#include "harness/model/truth.h"

typedef enum {
    STAGE_STARTING,
    STAGE_AT_ATTACH_GATE,
    STAGE_WORKING,
    STAGE_AT_END_GATE,
    STAGE_EXITING,
    STAGE_GONE,
} WorkloadStage;

// Why a recording was cut short. `Events.detail` holds what each comment gives.
typedef enum {
    MISHAP_NONE,
    MISHAP_NO_WORKLOAD_LEFT,  // nothing
    MISHAP_HARNESS_ERROR,     // the error of a call of ours
    MISHAP_ENDED_BEFORE_GATE, // nothing
    MISHAP_HUNG_BEFORE_GATE,  // nothing
    MISHAP_ENDED_UNREADY,     // the sign of readiness that it did not give
    MISHAP_HUNG_UNREADY,      // the same
    MISHAP_ENDED_DURING_WORK, // nothing
    MISHAP_ENDED_WITH_WORK,   // nothing; the workload was gone by then too
    MISHAP_ENDED_AFTER_WORK,  // nothing
    MISHAP_HELD_WORKLOAD,     // nothing
    MISHAP_IGNORED_STOP,      // the signal's name
    MISHAP_OUTLIVED_WORKLOAD, // nothing
    MISHAP_EXPORT_FAILED,     // the error
    MISHAP_BAD_OUTPUT,        // the error
} MishapKind;

typedef struct {
    bool is_gone;
    WorkloadStage last_stage; // before it was gone
    bool is_our_child;        // else the profiler launched it, and its exit status is unknown
    const char *bad_end;      // of our child, as in "was killed by SIGSEGV"
    const char *hang;         // as in "it was blocked for 3 s"
    const char *last_lines;   // of our child's output
    const char *truth_error;
} WorkloadEvents;

// What the machine did to a workload while it worked.
typedef struct {
    double watched_seconds;
    double stolen_seconds;                 // by the host, from the processor that lost most
    double paused_seconds;                 // the machine stood still, or the whole run was stopped
    double throttlings, throttled_seconds; // by the CPU limit of a cgroup
} Stall;

// The same workload once more, with no profiler.
typedef struct {
    bool was_run;
    WorkloadEvents workload;
    const Truth *truth;
} SoloEvents;

typedef struct {
    const char *end; // as in "exited with status 0"; NULL if it had not ended
    const char *hang;
    bool is_workload; // it is a library, or has become the workload by exec
} ProfilerEvents;

typedef struct {
    bool watched;        // false in `verify`, which sees none of the rest
    Moment began, ended; // the profiler was started; its output had been read
    MishapKind mishap;
    const char *detail;
    const char *full_disk; // a folder of ours with no room left
    WorkloadEvents workload;
    ProfilerEvents profiler;
    SoloEvents solo;
    Stall stall;
    double perf_rate_limit; // kernel.perf_event_max_sample_rate; 0 if it is not known
    double hz;              // that the profiler was asked for
} Events;
