// One run of the profiler over workloads: one of them, or in system mode all of a round.
#pragma once

#include "harness/run/profiler.h"
#include "harness/run/target.h"

typedef struct {
    Supervisor *supervisor;
    const RunSettings *settings;
    Mode mode;
    const char *folder, *temp, *cgroup; // the profiler's
    bool is_control;
    const char *silence_marker; // a file by which the control tells that a launcher has no `ready`
    GPtrArray *targets;         // of Target

    // What recording_run finds.
    bool completed;            // every step was taken, so there should be a profile
    Profiler *profiler;        // NULL if no workload got as far as needing it
    char *setup_error;         // no fault of the profiler's
    char *profiler_fault;      // the rest of a sentence that starts "the profiler"
    bool profiler_ended_first; // it failed while its workloads were still alive
    GString *notes;            // what is odd, but no fault
} Recording;

// Afterwards every process is gone. Check the supervisor for an interruption.
void recording_run(Recording *recording);

// Frees what recording_run found, and the targets.
void recording_clear(Recording *recording);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recording, recording_clear)
