// One run of one workload: its files, its gates and its progress.
#pragma once

#include "harness/model/truth.h"
#include "harness/run/settings.h"
#include "harness/run/watchdog.h"

typedef enum {
    TARGET_STARTING,
    TARGET_AT_ATTACH_GATE,
    TARGET_WORKING,
    TARGET_AT_END_GATE,
    TARGET_EXITING,
    TARGET_GONE,
} TargetStage;

typedef struct {
    Supervisor *supervisor;
    double timeout_factor;
    char *folder; // for what is kept: the truth and the log
    char *temp;
    GStrv command;
    unsigned work_ms; // of a phase and its warm-up

    Child *child;       // NULL if the profiler starts it
    pid_t pid, session; // 0 until they are known
    int gate_out, gate_in, progress_file, pid_fd;
    TargetStage stage;
    TargetStage last_stage; // where it was when it went
    uint32_t progress;
    int64_t released_us;
    Watchdog watchdog;
    char *hang; // how it hung; else NULL
} Target;

// The command that runs a workload by itself, with no gates. Free it.
GStrv target_plain_command(const Task *task, const RunSettings *settings, unsigned cpu_ms,
                           const char *folder);

// Makes `folder`, and a folder of its own under `temp`.
Target *target_new(Supervisor *supervisor, const Task *task, const RunSettings *settings,
                   unsigned cpu_ms, const char *folder, const char *temp, GError **error);

// Removes its temporary files, so it comes after the profile has been read.
void target_free(Target *target);

bool target_start(Target *target, const char *cgroup, GError **error);

// Lets it through the gate at which it waits.
void target_release(Target *target);

// Notices its end or a hang, and kills it if it hangs. Returns when to call again at the latest.
int64_t target_update(Target *target);

void target_kill(Target *target);

// NULL, with no error, if it wrote none.
Truth *target_read_truth(const Target *target, GError **error);
