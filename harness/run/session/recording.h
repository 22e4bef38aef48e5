// One round of a group of tasks: their workloads, and all that was seen while they were profiled.
#pragma once

#include "harness/judge/judge.h"
#include "harness/run/cost/meter.h"

// Why a recording was cut short.
typedef struct {
    MishapKind kind;
    char *detail, *hang; // as in Events; whoever holds the mishap frees them
} Mishap;

// A limit of ours is never the profiler's fault, whatever `kind` is.
Mishap mishap_of_error(MishapKind kind, const GError *error);

typedef struct {
    // Its maker sets these, and they must outlive it.
    Supervisor *supervisor;
    const RunSettings *settings;
    const RunFolders *run;
    const char *name;   // no other recording of the run has it
    const char *folder; // for what the profiler leaves
    Mode mode;
    Sampling sampling;
    bool is_control, needs_counters;
    bool precedes_agent; // its workloads must be there before the agent starts

    // Its session lends it these.
    Profiler *profiler;
    const PlaceholderValues *output; // where its profile and counters will be

    char *temp;
    Targets *targets;
    Meter *meter;
    GString *notes; // what is odd, but no fault
    Mishap mishap;
    double perf_rate_limit;
    GStrvBuilder *binaries;
    GPtrArray *solos; // for each workload, its Target with no profiler, or NULL
    GArray *alone;    // for each, the Holdings of that run
    Profile *profile;
    Counters *counters;
    Moment ended;
} Recording;

// Completes a recording that has its maker's members, and makes its folders.
bool recording_open(Recording *recording, GError **error);
void recording_clear(Recording *recording);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recording, recording_clear)

// The workload's files go into `folder`.
bool recording_add_workload(Recording *recording, const Task *task, unsigned cpu_ms,
                            const char *folder, GError **error);

// Takes `mishap` over, in place of the one before.
void recording_set_mishap(Recording *recording, Mishap mishap);

// Kills the profiler and all other children. Returns how many were still alive.
unsigned recording_kill_profiler(Recording *recording);

// Whether a workload has to run again with no profiler at all, and running those that do.
bool recording_needs_solo_run(const Recording *recording);
void recording_run_workloads_alone(Recording *recording);

// Reads the profile and the counters, if the recording got as far as those.
void recording_read_output(Recording *recording);

// All that is known of a workload, by the order in which they were added. It is borrowed.
Evidence recording_evidence(const Recording *recording, unsigned index);
