// The steps of a recording. Each returns false when there is no point in the next.
#pragma once

#include "harness/run/recording.h"
#include "harness/run/watchdog.h"

// ---- Before the work

bool step_start_workloads(Recording *recording);
bool step_start_profiler(Recording *recording);
bool step_await_launched_workload(Recording *recording);
bool step_await_readiness(Recording *recording);

// ---- After the work

bool step_let_profiler_drain(Recording *recording);
bool step_stop_profiler(Recording *recording);
bool step_export_profile(Recording *recording);
bool step_let_workloads_exit(Recording *recording);

// ---- What they share

void step_narrate(const Recording *recording, const char *format, ...) G_GNUC_PRINTF(2, 3);

// These note what went wrong, and return false. step_blame_profiler takes `fault` over.
bool step_fail_setup(Recording *recording, const GError *error);
bool step_blame_profiler(Recording *recording, char *fault);
bool step_blame_for_hang(Recording *recording, const char *what, const Watchdog *watchdog,
                         WatchVerdict verdict);
bool step_blame_for_end(Recording *recording, const char *when);

unsigned step_count_at(const Recording *recording, TargetStage stage);
void step_release_all(Recording *recording);

// These return false if the run was interrupted.
bool step_wait_for_event(Recording *recording, int64_t deadline_us);
bool step_wait_while_any_at(Recording *recording, TargetStage stage);

void step_start_watchdog(const Recording *recording, Watchdog *watchdog);

// After this much idleness, a profiler is presumed to have missed a signal or to stay silent.
double step_presume_after_seconds(const Watchdog *watchdog);
