// One run of one workload: its files, its gates and its progress.
#pragma once

#include "harness/model/events.h"
#include "harness/model/truth.h"
#include "harness/run/process/supervisor.h"
#include "harness/run/setup/settings.h"

typedef struct Target Target;

// The command that runs a workload by itself, with no gates. Free it.
GStrv target_plain_command(const Task *task, const RunSettings *settings, unsigned cpu_ms,
                           const char *folder);

// Makes `folder`, and a folder of its own under `temp`.
Target *target_new(Supervisor *supervisor, const Task *task, const RunSettings *settings,
                   unsigned cpu_ms, const char *folder, const char *temp, GError **error);

// Before it is started: it is to be sampled a few times before its first gate, in place of the
// warm-up after it. Only native workloads can do that.
void target_warm_up_early(Target *target);

// The same workload again, to be run with no profiler. Its files go into a folder inside the
// first's.
Target *target_new_solo(const Target *first, const char *temp, GError **error);

// Removes its temporary files, so it comes after the profile has been read.
void target_free(Target *target);

// Without this it inherits ours.
void target_set_environment(Target *target, GStrv environment);

bool target_start(Target *target, const char *cgroup, GError **error);

// Lets it through the gate or the checkpoint at which it waits.
void target_release(Target *target);

// Notices its end or a hang, and kills it if it hangs. Returns when to call again at the latest.
int64_t target_update(Target *target);

// Stops noticing its end, and reads what it has left.
void target_abandon(Target *target);

// These are borrowed.
GStrv target_command(const Target *target);
WorkloadEvents target_events(const Target *target);
Stall target_stall(const Target *target);
const Truth *target_truth(const Target *target); // NULL if it wrote none that can be read

// How long it was between its gates.
int64_t target_working_us(const Target *target);

enum {
    NO_CHECKPOINT = -1
};

// How much it had done at the checkpoint where it waits, or NO_CHECKPOINT.
long target_checkpoint(const Target *target);

CostCase target_cost_case(const Target *target);

// A text that the memory map of each of its processes holds, as they share its progress file.
const char *target_mark(const Target *target);

WorkloadStage target_stage(const Target *target);
pid_t target_pid(const Target *target); // 0 until it is known

// Whether we will hear of the end of a workload that the profiler launched, or have.
bool target_is_followed(const Target *target);
