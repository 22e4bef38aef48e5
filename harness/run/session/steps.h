// The steps of a recording. A step drives the profiler and the workloads through their own
// functions, and says what it saw if there is no point in the next one.
#pragma once

#include "harness/run/cost/meter.h"
#include "harness/run/profiler/profiler.h"
#include "harness/run/workload/targets.h"

typedef struct {
    const RunSettings *settings;
    Mode mode;
    const char *cgroup; // may be NULL
    bool is_control;
    const char *silence_marker; // a file by which the control tells that a launcher has no `ready`
    bool fetches_counters, judges_counters; // the control fetches them only to try the URL
    const PlaceholderValues *output;        // where this recording's profile and counters go
    Profiler *profiler;
    Targets *targets;
    Meter *meter;
    GString *notes; // what is odd, but no fault
} Scene;

typedef struct {
    MishapKind kind;
    char *detail, *hang; // as in Events; the caller frees them
} Mishap;

#define STEP_DONE ((Mishap){.kind = MISHAP_NONE})

// Also the answer after an interruption, which the supervisor knows of.
#define STEP_NO_WORKLOAD_LEFT ((Mishap){.kind = MISHAP_NO_WORKLOAD_LEFT})

// A limit of ours is never the profiler's fault, whatever `kind` is.
static inline Mishap mishap_of_error(MishapKind kind, const GError *error)
{
    if (error->code == ERROR_LIMIT)
        return (Mishap){MISHAP_HARNESS_ERROR,
                        .detail = g_strconcat("the profiler is not judged, because of a limit of "
                                              "flametest: ",
                                              error->message, NULL)};
    return (Mishap){kind, .detail = g_strdup(error->message)};
}

// ---- In steps_start.c

Mishap step_start_workloads(const Scene *scene);
Mishap step_start_profiler(const Scene *scene);
Mishap step_await_launched_workload(const Scene *scene);
Mishap step_await_readiness(const Scene *scene);
Mishap step_let_workloads_work(const Scene *scene);

// ---- In steps_counters.c

Mishap step_fetch_counters_before(const Scene *scene);
Mishap step_fetch_counters_after(const Scene *scene);

// ---- In steps_stop.c

Mishap step_let_profiler_drain(const Scene *scene);
Mishap step_stop_profiler(const Scene *scene);
Mishap step_export_profile(const Scene *scene);
Mishap step_let_workloads_exit(const Scene *scene);
