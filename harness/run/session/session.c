#include "harness/run/session/session.h"

#include "harness/run/process/cgroup.h"
#include "harness/run/session/steps.h"
#include "harness/run/workload/stall_watch.h"
#include "lib/files.h"

bool session_has_profiler(const Session *session)
{
    return session->profiler && profiler_is_followed(session->profiler);
}

static void drop_profiler(Session *session)
{
    if (session_has_profiler(session)) {
        profiler_abandon(session->profiler);
        supervisor_end_all(session->supervisor);
    }
    g_clear_pointer(&session->profiler, profiler_free);
    if (session->cgroup)
        cgroup_remove(session->cgroup);
    if (session->temp)
        files_remove_tree(session->temp, NULL);
    g_clear_pointer(&session->cgroup, g_free);
    g_clear_pointer(&session->temp, g_free);
}

bool session_renew_profiler(Session *session, const Recording *recording, const char *folder,
                            const char *name, GError **error)
{
    const RunSettings *settings = recording->settings;
    drop_profiler(session);
    session->supervisor = recording->supervisor;
    session->temp = g_build_filename(recording->run->temp, name, NULL);
    if (adapter_uses(settings->adapter, recording->mode, PLACEHOLDER_CGROUP))
        session->cgroup = g_build_filename(recording->run->cgroup, name, NULL);
    const char *const folders[] = {folder, session->temp, session->cgroup, NULL};
    for (const char *const *path = folders; *path; path++)
        if (g_mkdir_with_parents(*path, 0777) != 0)
            return error_system(error, "cannot make %s", *path);
    PlaceholderValues values = profiler_placeholder_values(settings->adapter, &recording->sampling,
                                                           folder, session->temp, session->cgroup);
    session->profiler = profiler_new(session->supervisor, settings->adapter, recording->mode,
                                     values, settings->timeout_factor);
    return true;
}

// How a launched workload died is known only from its launcher's status, so give that a moment.
static void await_launchers_status(const Recording *recording)
{
    Targets *targets = recording->targets;
    const Child *launcher = profiler_child(recording->profiler);
    if (recording->mode != MODE_LAUNCH || !launcher || !targets_count_at(targets, STAGE_GONE) ||
        target_events(targets_get(targets, 0)).hang)
        return;
    int64_t end_us = g_get_monotonic_time() + G_USEC_PER_SEC;
    while (!child_has_ended(launcher) && g_get_monotonic_time() < end_us &&
           targets_wait_for_event(targets, end_us))
        continue;
}

void session_record(Session *session, Recording *recording)
{
    recording->meter = meter_new(recording->supervisor, recording->targets, recording->profiler,
                                 recording->sampling.period);
    meter_begin(recording->meter,
                recording->mode != MODE_SYSTEM || recording->settings->adapter->environment);
    session->begin(session, recording);
    STEPS_TAKE(recording, step_fetch_counters_before, step_let_workloads_work);
    session->collect(session, recording);
    STEPS_TAKE(recording, step_let_workloads_exit);
    await_launchers_status(recording);

    targets_abandon(recording->targets);
    recording->perf_rate_limit = stall_perf_rate_limit();
    session->release(session, recording);
    recording_run_workloads_alone(recording);
}

bool session_end(Session *session, Recording *recording)
{
    if (!session_has_profiler(session))
        return true;
    recording_set_mishap(recording, step_stop_profiler(recording));
    recording_kill_profiler(recording);
    return recording->mishap.kind == MISHAP_NONE;
}

void session_free(Session *session)
{
    if (!session)
        return;
    if (session->clear)
        session->clear(session);
    drop_profiler(session);
    g_free(session);
}
