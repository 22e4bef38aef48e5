#include "harness/run/session/one_shot.h"

#include "harness/run/session/steps.h"

static bool prepare(Session *session, Recording *recording, GError **error)
{
    if (!session_renew_profiler(session, recording, recording->folder, recording->name, error))
        return false;
    recording->profiler = session->profiler;
    recording->output = profiler_values(session->profiler);
    return true;
}

static void begin(Session *session G_GNUC_UNUSED, Recording *recording)
{
    STEPS_TAKE(recording, step_start_workloads, step_start_profiler, step_await_launched_workload,
               step_await_readiness);
}

static void collect(Session *session G_GNUC_UNUSED, Recording *recording)
{
    STEPS_TAKE(recording, step_let_profiler_drain, step_fetch_counters_after, step_stop_profiler,
               step_export_profile);
}

static void release(Session *session G_GNUC_UNUSED, Recording *recording)
{
    unsigned left = recording_kill_profiler(recording);
    // Not after an export, whose helpers may just be on their way out.
    if (left > 0 && recording->mishap.kind == MISHAP_NONE &&
        !recording->settings->adapter->export && recording->mode != MODE_SYSTEM)
        g_string_append_printf(recording->notes,
                               "The profiler left %u process%s behind, now killed. ", left,
                               left == 1 ? "" : "es");
    meter_finish(recording->meter);
}

Session *one_shot_session_new(void)
{
    Session *session = g_new(Session, 1);
    *session = (Session){prepare, begin, collect, .release = release};
    return session;
}
