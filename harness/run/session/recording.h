// One run of the profiler over workloads: one of them, or in system mode all of a round.
#pragma once

#include "harness/judge/judge.h"
#include "harness/run/process/supervisor.h"
#include "harness/run/session/agent.h"
#include "harness/run/setup/settings.h"

// The strings must outlive the recording.
typedef struct {
    const RunSettings *settings;
    Sampling sampling;
    Mode mode;
    const char *folder, *temp, *cgroup; // the profiler's
    bool is_shared;                     // it has several workloads
    bool is_control, needs_counters;
    const char *silence_marker; // a path that all recordings of a run share
    Agent *agent;               // the profiler, if it outlives the recording; else NULL
} RecordingPlan;

typedef struct Recording Recording;

Recording *recording_new(Supervisor *supervisor, const RecordingPlan *plan);
void recording_free(Recording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recording, recording_free)

// The workload's files go into `folder`.
bool recording_add_workload(Recording *recording, const Task *task, unsigned cpu_ms,
                            const char *folder, GError **error);

// Afterwards every process is gone, but for an agent that can go on. Check the supervisor for an
// interruption.
void recording_run(Recording *recording);

// Whether its agent can serve another recording.
bool recording_left_agent_fit(const Recording *recording);

// Stops its agent. False if that went wrong, which the evidence then tells.
bool recording_stop_agent(Recording *recording);

// Reads the profile and the counters, if the recording got as far as those.
void recording_read_output(Recording *recording);

// All that is known of a workload, by the order in which they were added. It is borrowed.
Evidence recording_evidence(const Recording *recording, unsigned index);

// How long that workload worked.
int64_t recording_working_us(const Recording *recording, unsigned index);

// What was odd, but no fault; may be empty. Borrowed.
const char *recording_notes(const Recording *recording);

// The profiler's command and the end of its output, or NULL if it was not started. Free it.
char *recording_profiler_log(const Recording *recording);
