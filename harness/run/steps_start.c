// The steps of a recording up to the work: until the profiler is ready.
#include "harness/run/steps.h"

#include "harness/run/procfs.h"
#include "lib/files.h"
#include "lib/text.h"

bool step_start_workloads(Recording *recording)
{
    if (recording->mode == MODE_LAUNCH)
        return true;
    g_autoptr(GError) error = NULL;
    for (guint i = 0; i < recording->targets->len; i++)
        if (!target_start(recording->targets->pdata[i], recording->cgroup, &error))
            return step_fail_setup(recording, error);
    if (!step_wait_while_any_at(recording, TARGET_STARTING) ||
        !step_count_at(recording, TARGET_AT_ATTACH_GATE))
        return false;
    step_narrate(recording, "the workload started, and waits for the profiler");
    return true;
}

bool step_start_profiler(Recording *recording)
{
    const Adapter *adapter = recording->settings->adapter;
    const Target *first = recording->targets->pdata[0];
    PlaceholderValues values =
        profiler_placeholder_values(adapter, recording->folder, recording->temp, recording->cgroup);
    values.command = first->command;
    if (recording->mode == MODE_ATTACH)
        values.text[PLACEHOLDER_PID] = g_strdup_printf("%d", first->pid);
    recording->profiler = profiler_new(recording->supervisor, adapter, recording->mode, values,
                                       recording->settings->timeout_factor);
    g_autoptr(GError) error = NULL;
    if (!profiler_start(recording->profiler, &error))
        return step_fail_setup(recording, error);
    g_autofree char *command =
        text_shell_command((const char *const *)recording->profiler->command);
    step_narrate(recording, "the profiler started: %s", command);
    return true;
}

// A launcher may exit and leave its work to processes that it started.
static bool profiler_is_gone(const Recording *recording)
{
    const Child *child = recording->profiler->child;
    if (!child->end.ended)
        return false;
    g_autoptr(GArray) orphans = recording->mode == MODE_LAUNCH ? procfs_children() : NULL;
    return !orphans || !child_succeeded(child) || orphans->len == 0;
}

bool step_await_launched_workload(Recording *recording)
{
    if (recording->mode != MODE_LAUNCH)
        return true;
    const Target *target = recording->targets->pdata[0];
    Watchdog watchdog;
    step_start_watchdog(recording, &watchdog);
    while (target->stage == TARGET_STARTING) {
        if (profiler_is_gone(recording))
            return step_blame_for_end(recording, "before the workload reached its first gate");
        WatchVerdict verdict = watchdog_look(&watchdog, recording->profiler->child->pid);
        if (verdict != WATCH_FINE)
            return step_blame_for_hang(recording, "did not get the workload to its first gate",
                                       &watchdog, verdict);
        if (!step_wait_for_event(recording, watchdog.next_look_us))
            return false;
    }
    if (target->pid_fd < 0 && target->stage != TARGET_GONE) {
        recording->setup_error =
            g_strdup("cannot follow the workload: it does not descend from the "
                     "launch command, or this kernel is older than 5.3");
        return false;
    }
    recording->profiler->values.text[PLACEHOLDER_PID] = g_strdup_printf("%d", target->pid);
    step_narrate(recording, "the profiler started the workload");
    return true;
}

static bool blame_for_no_readiness(Recording *recording, const Watchdog *watchdog,
                                   WatchVerdict verdict)
{
    g_autofree char *sign = profiler_describe_readiness(recording->profiler);
    g_autofree char *what = g_strdup_printf("never got ready (it did not %s)", sign);
    g_autofree char *when = g_strdup_printf("before it was ready (it did not %s)", sign);
    return verdict == WATCH_FINE ? step_blame_for_end(recording, when)
                                 : step_blame_for_hang(recording, what, watchdog, verdict);
}

// The control finds out whether a `ready` that may be meant for the other modes holds for launch
// too, and leaves a file to tell the other cases' workers if it does not.
static bool take_launcher_for_silent(Recording *recording)
{
    g_string_append(recording->notes, "In launch mode the profiler never said that it was ready; "
                                      "`ready: {..., modes: [attach]}` saves the wait. ");
    return files_replace(recording->silence_marker, "", 0, NULL);
}

bool step_await_readiness(Recording *recording)
{
    const Adapter *adapter = recording->settings->adapter;
    Profiler *profiler = recording->profiler;
    bool may_be_silent = recording->mode == MODE_LAUNCH && adapter_modes(adapter) != MODE_LAUNCH &&
                         !adapter->ready.modes;
    if (may_be_silent && g_file_test(recording->silence_marker, G_FILE_TEST_EXISTS))
        return true;
    int64_t delay_end_us = profiler->started_us + (int64_t)adapter->ready.delay_ms * 1000;
    Watchdog watchdog;
    step_start_watchdog(recording, &watchdog);
    for (int64_t wake_us = NO_DEADLINE; !profiler_is_ready(profiler, &wake_us);
         wake_us = NO_DEADLINE) {
        if (g_get_monotonic_time() < delay_end_us)
            step_start_watchdog(recording, &watchdog);
        WatchVerdict verdict = watchdog_look(&watchdog, profiler->child->pid);
        if (may_be_silent && recording->is_control &&
            watchdog.idle_seconds >= step_presume_after_seconds(&watchdog) &&
            take_launcher_for_silent(recording))
            return true;
        if (verdict != WATCH_FINE || profiler_is_gone(recording))
            return blame_for_no_readiness(recording, &watchdog, verdict);
        if (!step_wait_for_event(recording, MIN(wake_us, watchdog.next_look_us)))
            return false;
    }
    step_narrate(recording, "the profiler is ready");
    return true;
}
