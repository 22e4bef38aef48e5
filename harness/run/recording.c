// The steps of a recording, in order. Each returns false when there is no point in the next.
#include "harness/run/recording.h"

#include "harness/run/procfs.h"
#include "lib/files.h"
#include "lib/text.h"

#include <math.h>
#include <string.h>

// A profiler that is idle may only be slow, and a signal could cut its last report short. So we
// presume that it has missed its stop signal, or will never say that it is ready, only when this
// much of our patience is gone.
static const double presume_after_share = 0.75;

// But a launcher whose adapter names a stop signal expects one.
static const double expected_stop_idle_seconds = 1;

static void G_GNUC_PRINTF(2, 3) narrate(const Recording *recording, const char *format, ...)
{
    if (!recording->settings->narrate)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *step = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    recording->settings->narrate(step);
}

static bool fail_setup(Recording *recording, const GError *error)
{
    recording->setup_error = g_strdup(error->message);
    return false;
}

// Takes `fault` over.
static bool blame_profiler(Recording *recording, char *fault)
{
    recording->profiler_fault = fault;
    return false;
}

static bool blame_for_hang(Recording *recording, const char *what, const Watchdog *watchdog,
                           WatchVerdict verdict)
{
    g_autofree char *how = watchdog_describe(watchdog, verdict);
    return blame_profiler(recording, g_strdup_printf("%s: %s", what, how));
}

static bool blame_for_end(Recording *recording, const char *when)
{
    g_autofree char *end = child_describe_end(recording->profiler->child);
    return blame_profiler(recording, g_strdup_printf("%s %s", end, when));
}

static unsigned count_at(const Recording *recording, TargetStage stage)
{
    unsigned count = 0;
    for (guint i = 0; i < recording->targets->len; i++)
        count += ((const Target *)recording->targets->pdata[i])->stage == stage;
    return count;
}

static int64_t update_targets(Recording *recording)
{
    int64_t wake_us = NO_DEADLINE;
    for (guint i = 0; i < recording->targets->len; i++) {
        int64_t target_wake_us = target_update(recording->targets->pdata[i]);
        wake_us = MIN(wake_us, target_wake_us);
    }
    return wake_us;
}

static bool wait_for_event(Recording *recording, int64_t deadline_us)
{
    int64_t wake_us = update_targets(recording);
    bool goes_on = supervisor_wait(recording->supervisor, MIN(deadline_us, wake_us));
    update_targets(recording);
    return goes_on;
}

static bool wait_while_any_at(Recording *recording, TargetStage stage)
{
    while (count_at(recording, stage) > 0)
        if (!wait_for_event(recording, NO_DEADLINE))
            return false;
    return true;
}

static void start_watchdog(const Recording *recording, Watchdog *watchdog)
{
    watchdog_start(watchdog, profiler_patience(recording->profiler),
                   recording->settings->timeout_factor);
}

static bool start_workloads(Recording *recording)
{
    if (recording->mode == MODE_LAUNCH)
        return true;
    g_autoptr(GError) error = NULL;
    for (guint i = 0; i < recording->targets->len; i++)
        if (!target_start(recording->targets->pdata[i], recording->cgroup, &error))
            return fail_setup(recording, error);
    if (!wait_while_any_at(recording, TARGET_STARTING) ||
        !count_at(recording, TARGET_AT_ATTACH_GATE))
        return false;
    narrate(recording, "the workload started, and waits for the profiler");
    return true;
}

static bool start_profiler(Recording *recording)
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
        return fail_setup(recording, error);
    g_autofree char *command =
        text_shell_command((const char *const *)recording->profiler->command);
    narrate(recording, "the profiler started: %s", command);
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

static bool await_launched_workload(Recording *recording)
{
    if (recording->mode != MODE_LAUNCH)
        return true;
    const Target *target = recording->targets->pdata[0];
    Watchdog watchdog;
    start_watchdog(recording, &watchdog);
    while (target->stage == TARGET_STARTING) {
        if (profiler_is_gone(recording))
            return blame_for_end(recording, "before the workload reached its first gate");
        WatchVerdict verdict = watchdog_look(&watchdog, recording->profiler->child->pid);
        if (verdict != WATCH_FINE)
            return blame_for_hang(recording, "did not get the workload to its first gate",
                                  &watchdog, verdict);
        if (!wait_for_event(recording, watchdog.next_look_us))
            return false;
    }
    if (target->pid_fd < 0 && target->stage != TARGET_GONE) {
        recording->setup_error =
            g_strdup("cannot follow the workload: it does not descend from the "
                     "launch command, or this kernel is older than 5.3");
        return false;
    }
    recording->profiler->values.text[PLACEHOLDER_PID] = g_strdup_printf("%d", target->pid);
    narrate(recording, "the profiler started the workload");
    return true;
}

static bool blame_for_no_readiness(Recording *recording, const Watchdog *watchdog,
                                   WatchVerdict verdict)
{
    g_autofree char *sign = profiler_describe_readiness(recording->profiler);
    g_autofree char *what = g_strdup_printf("never got ready (it did not %s)", sign);
    g_autofree char *when = g_strdup_printf("before it was ready (it did not %s)", sign);
    return verdict == WATCH_FINE ? blame_for_end(recording, when)
                                 : blame_for_hang(recording, what, watchdog, verdict);
}

static double presume_after_seconds(const Watchdog *watchdog)
{
    return presume_after_share * watchdog->patience.idle_seconds;
}

// The control finds out whether a `ready` that may be meant for the other modes holds for launch
// too, and leaves a file to tell the other cases' workers if it does not.
static bool take_launcher_for_silent(Recording *recording)
{
    g_string_append(recording->notes, "In launch mode the profiler never said that it was ready; "
                                      "`ready: {..., modes: [attach]}` saves the wait. ");
    return files_replace(recording->silence_marker, "", 0, NULL);
}

static bool await_readiness(Recording *recording)
{
    const Adapter *adapter = recording->settings->adapter;
    Profiler *profiler = recording->profiler;
    bool may_be_silent = recording->mode == MODE_LAUNCH && adapter_modes(adapter) != MODE_LAUNCH &&
                         !adapter->ready.modes;
    if (may_be_silent && g_file_test(recording->silence_marker, G_FILE_TEST_EXISTS))
        return true;
    int64_t delay_end_us = profiler->started_us + (int64_t)adapter->ready.delay_ms * 1000;
    Watchdog watchdog;
    start_watchdog(recording, &watchdog);
    for (int64_t wake_us = NO_DEADLINE; !profiler_is_ready(profiler, &wake_us);
         wake_us = NO_DEADLINE) {
        if (g_get_monotonic_time() < delay_end_us)
            start_watchdog(recording, &watchdog);
        WatchVerdict verdict = watchdog_look(&watchdog, profiler->child->pid);
        if (may_be_silent && recording->is_control &&
            watchdog.idle_seconds >= presume_after_seconds(&watchdog) &&
            take_launcher_for_silent(recording))
            return true;
        if (verdict != WATCH_FINE || profiler_is_gone(recording))
            return blame_for_no_readiness(recording, &watchdog, verdict);
        if (!wait_for_event(recording, MIN(wake_us, watchdog.next_look_us)))
            return false;
    }
    narrate(recording, "the profiler is ready");
    return true;
}

static void release_up_to_jobs(Recording *recording)
{
    unsigned working = count_at(recording, TARGET_WORKING);
    for (guint i = 0; i < recording->targets->len && working < recording->settings->jobs; i++) {
        Target *target = recording->targets->pdata[i];
        if (target->stage == TARGET_AT_ATTACH_GATE) {
            target_release(target);
            working++;
        }
    }
}

static bool let_workloads_work(Recording *recording)
{
    for (release_up_to_jobs(recording); count_at(recording, TARGET_WORKING);
         release_up_to_jobs(recording)) {
        if (profiler_has_failed(recording->profiler)) {
            // A launcher may pass its workload's death on, and we may hear of both at once.
            wait_for_event(recording, 0);
            recording->profiler_ended_first = count_at(recording, TARGET_WORKING) > 0;
            return blame_for_end(recording, "while the workload was working");
        }
        if (!wait_for_event(recording, NO_DEADLINE))
            return false;
    }
    if (!count_at(recording, TARGET_AT_END_GATE))
        return false;
    narrate(recording, "the workload did its work");
    return true;
}

static bool let_profiler_drain(Recording *recording)
{
    int64_t end_us =
        g_get_monotonic_time() + (int64_t)recording->settings->adapter->drain_ms * 1000;
    while (g_get_monotonic_time() < end_us && !recording->profiler->child->end.ended)
        if (!wait_for_event(recording, end_us))
            return false;
    return true;
}

static void release_all(Recording *recording)
{
    for (guint i = 0; i < recording->targets->len; i++)
        target_release(recording->targets->pdata[i]);
}

static bool profiler_is_finishing(const Recording *recording, const Watchdog *watchdog)
{
    const Profiler *profiler = recording->profiler;
    if (!profiler->child->end.ended)
        return true;
    if (profiler_has_failed(profiler))
        return false;
    if (count_at(recording, TARGET_EXITING))
        return true;
    if (profiler->was_told_to_stop && child_succeeded(profiler->child) &&
        profiler_may_have_written(profiler))
        return false;
    // A shell that wraps the profiler can end first. What it leaves may be the profiler, still
    // writing, or something idle that it forgot.
    return child_group_lives(profiler->child) &&
           (watchdog->idle_seconds == 0 || !profiler_may_have_written(profiler));
}

static bool blame_for_not_ending(Recording *recording, const Watchdog *watchdog,
                                 WatchVerdict verdict)
{
    const Profiler *profiler = recording->profiler;
    // What is left then is only something that the profiler forgot to end.
    if (profiler->child->end.ended && !count_at(recording, TARGET_EXITING))
        return true;
    g_autofree char *ignored = g_strdup_printf("ignored its stop signal, SIG%s",
                                               sigabbrev_np(profiler_stop_signal(profiler)));
    return blame_for_hang(recording,
                          count_at(recording, TARGET_EXITING) ? "kept the workload from exiting"
                          : profiler->was_told_to_stop        ? ignored
                                                              : "did not end after the workload",
                          watchdog, verdict);
}

static void stop_idle_profiler(Recording *recording, const Watchdog *watchdog)
{
    Profiler *profiler = recording->profiler;
    if (!profiler->child->end.ended &&
        (profiler->was_told_to_stop || !profiler->adapter->stop_signal))
        g_string_append_printf(recording->notes, "The profiler sat idle for %g s %s. ",
                               watchdog->idle_seconds,
                               profiler->was_told_to_stop
                                   ? "after its stop signal, and was sent it again"
                                   : "after the workload had exited, and was sent its stop signal");
    profiler_stop(profiler);
}

// A launcher ends with its workload, and gets the stop signal only if it sits idle without one.
static bool stop_profiler(Recording *recording)
{
    bool launched = recording->mode == MODE_LAUNCH;
    if (launched)
        release_all(recording);
    else
        profiler_stop(recording->profiler);
    Watchdog watchdog;
    start_watchdog(recording, &watchdog);
    double stop_after_seconds = launched && recording->settings->adapter->stop_signal
                                    ? expected_stop_idle_seconds
                                    : presume_after_seconds(&watchdog);
    for (WatchVerdict verdict = WATCH_FINE; profiler_is_finishing(recording, &watchdog);
         verdict = watchdog_look_at_child(&watchdog, recording->profiler->child)) {
        if (verdict != WATCH_FINE)
            return blame_for_not_ending(recording, &watchdog, verdict);
        if (watchdog.idle_seconds >= stop_after_seconds && !count_at(recording, TARGET_EXITING)) {
            stop_idle_profiler(recording, &watchdog);
            stop_after_seconds = INFINITY;
        }
        if (!wait_for_event(recording, watchdog.next_look_us))
            return false;
    }
    if (profiler_has_failed(recording->profiler))
        return blame_for_end(recording, "after the work");
    g_autofree char *end = child_describe_end(recording->profiler->child);
    narrate(recording, "the profiler stopped: it %s", end);
    return true;
}

static bool export_profile(Recording *recording)
{
    child_read_rest(recording->profiler->child);
    g_autoptr(GError) error = NULL;
    if (profiler_export(recording->profiler, &error))
        return true;
    if (error->code == ERROR_SYSTEM)
        return fail_setup(recording, error);
    return blame_profiler(recording, g_strdup_printf("could not export: %s", error->message));
}

static bool let_workloads_exit(Recording *recording)
{
    release_all(recording);
    return wait_while_any_at(recording, TARGET_EXITING);
}

// How a launched workload died is known only from its launcher's status, so give that a moment.
static void await_launchers_status(Recording *recording)
{
    if (recording->mode != MODE_LAUNCH || !recording->profiler || !recording->profiler->child ||
        !count_at(recording, TARGET_GONE) || ((Target *)recording->targets->pdata[0])->hang)
        return;
    int64_t end_us = g_get_monotonic_time() + G_USEC_PER_SEC;
    while (!recording->profiler->child->end.ended && g_get_monotonic_time() < end_us &&
           wait_for_event(recording, end_us))
        continue;
}

static void note_output(Recording *recording)
{
    Child *child = recording->profiler->child;
    child_read_rest(child);
    if (child->log.size > child->log.limit) {
        g_autofree char *size = g_format_size(child->log.size);
        g_string_append_printf(recording->notes,
                               "The profiler flooded its output with %s; its log is cut. ", size);
    }
    if (child->write_errno && !recording->setup_error)
        recording->setup_error = g_strdup_printf("cannot save the profiler's output in %s: %s",
                                                 recording->folder, g_strerror(child->write_errno));
}

void recording_run(Recording *recording)
{
    static bool (*const steps[])(Recording *) = {
        start_workloads, start_profiler,     await_launched_workload,
        await_readiness, let_workloads_work, let_profiler_drain,
        stop_profiler,   export_profile,     let_workloads_exit,
    };
    recording->notes = g_string_new(NULL);
    size_t done = 0;
    while (done < G_N_ELEMENTS(steps) && steps[done](recording))
        done++;
    recording->completed = done == G_N_ELEMENTS(steps);
    await_launchers_status(recording);

    // What we kill now must not look as if it had died by itself.
    for (guint i = 0; i < recording->targets->len; i++) {
        const Target *target = recording->targets->pdata[i];
        if (target->child)
            supervisor_forget(recording->supervisor, &target->child->end);
    }
    if (recording->profiler && recording->profiler->child) {
        supervisor_forget(recording->supervisor, &recording->profiler->child->end);
        note_output(recording);
    }
    unsigned left = supervisor_end_all(recording->supervisor);
    // Not after an export, whose helpers may just be on their way out.
    if (left > 0 && recording->completed && !recording->settings->adapter->export &&
        recording->mode != MODE_SYSTEM)
        g_string_append_printf(recording->notes,
                               "The profiler left %u process%s behind, now killed. ", left,
                               left == 1 ? "" : "es");
}

void recording_clear(Recording *recording)
{
    profiler_free(recording->profiler);
    g_clear_pointer(&recording->targets, g_ptr_array_unref);
    g_free(recording->setup_error);
    g_free(recording->profiler_fault);
    if (recording->notes)
        g_string_free(recording->notes, TRUE);
}
