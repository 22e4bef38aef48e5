// The steps of which a session makes a recording. A step drives the profiler and the workloads
// through their own functions, and says what it saw if there is no point in the next one.
#pragma once

#include "harness/run/session/recording.h"

typedef Mishap Step(const Recording *recording);

#define STEP_DONE ((Mishap){.kind = MISHAP_NONE})

// Also the answer after an interruption, which the supervisor knows of.
#define STEP_NO_WORKLOAD_LEFT ((Mishap){.kind = MISHAP_NO_WORKLOAD_LEFT})

// Takes the steps in order, as long as the recording has had no mishap.
#define STEPS_TAKE(recording, ...) steps_take(recording, (Step *const[]){__VA_ARGS__, NULL})

static inline void steps_take(Recording *recording, Step *const *steps)
{
    for (; *steps && recording->mishap.kind == MISHAP_NONE; steps++)
        recording->mishap = (*steps)(recording);
}

// In steps_start.c
Step step_start_workloads, step_start_profiler, step_await_launched_workload, step_await_readiness,
    step_let_workloads_work;

// In steps_counters.c
Step step_fetch_counters_before, step_fetch_counters_after;

// In steps_stop.c
Step step_let_profiler_drain, step_stop_profiler, step_export_profile, step_let_workloads_exit;
