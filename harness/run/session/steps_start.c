// The steps of a recording until the workloads have done their work.
#include "harness/run/session/steps.h"

#include "harness/run/process/procfs.h"
#include "lib/files.h"

Mishap step_start_workloads(const Recording *recording)
{
    if (recording->mode == MODE_LAUNCH)
        return STEP_DONE;
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) environment = adapter_add_environment(
        recording->settings->adapter, profiler_values(recording->profiler), g_get_environ());
    for (unsigned i = 0; i < targets_count(recording->targets); i++)
        target_set_environment(targets_get(recording->targets, i), environment);
    if (!targets_start(recording->targets, recording->output->text[PLACEHOLDER_CGROUP], &error))
        return mishap_of_error(MISHAP_HARNESS_ERROR, error);
    if (!targets_wait_while_any_at(recording->targets, STAGE_STARTING) ||
        !targets_count_at(recording->targets, STAGE_AT_ATTACH_GATE))
        return STEP_NO_WORKLOAD_LEFT;
    settings_narrate(recording->settings, "the workload started, and waits for the profiler");
    return STEP_DONE;
}

Mishap step_start_profiler(const Recording *recording)
{
    const Target *first = targets_get(recording->targets, 0);
    if (recording->mode == MODE_ATTACH)
        profiler_set_pid(recording->profiler, target_pid(first));
    g_autoptr(GError) error = NULL;
    if (!profiler_start(recording->profiler, target_command(first), &error))
        return mishap_of_error(MISHAP_HARNESS_ERROR, error);
    settings_narrate(recording->settings, "the profiler started: %s",
                     profiler_command_line(recording->profiler));
    return STEP_DONE;
}

// A launcher may exit and leave its work to processes that it started.
static bool profiler_is_gone(const Recording *recording)
{
    const Child *child = profiler_child(recording->profiler);
    if (!child_has_ended(child))
        return false;
    g_autoptr(GArray) orphans = recording->mode == MODE_LAUNCH ? procfs_children() : NULL;
    return !orphans || !child_succeeded(child) || orphans->len == 0;
}

Mishap step_await_launched_workload(const Recording *recording)
{
    if (recording->mode != MODE_LAUNCH)
        return STEP_DONE;
    const Target *target = targets_get(recording->targets, 0);
    Watchdog watchdog = profiler_watchdog(recording->profiler);
    while (target_stage(target) == STAGE_STARTING) {
        if (profiler_is_gone(recording))
            return (Mishap){.kind = MISHAP_ENDED_BEFORE_GATE};
        WatchVerdict verdict =
            watchdog_look(&watchdog, child_pid(profiler_child(recording->profiler)));
        if (verdict != WATCH_FINE)
            return (Mishap){MISHAP_HUNG_BEFORE_GATE, .hang = watchdog_describe(&watchdog, verdict)};
        if (!targets_wait_for_event(recording->targets, watchdog.next_look_us))
            return STEP_NO_WORKLOAD_LEFT;
    }
    if (!target_is_followed(target))
        return (Mishap){MISHAP_HARNESS_ERROR,
                        .detail = g_strdup("cannot follow the workload: it does not descend from "
                                           "the launch command, or this kernel is older than 5.3")};
    profiler_set_pid(recording->profiler, target_pid(target));
    settings_narrate(recording->settings, "the profiler started the workload");
    return STEP_DONE;
}

// An adapter has one `ready` for all modes, but perf, for one, prints that text only when it
// attaches. The control waits for it in vain, and creates a marker file so that later cases do not.
static bool take_launcher_for_silent(const Recording *recording, const char *marker)
{
    g_string_append(recording->notes, "In launch mode the profiler never said that it was ready; "
                                      "`ready: {..., modes: [attach]}` saves the wait. ");
    return files_replace(marker, "", 0, NULL);
}

Mishap step_await_readiness(const Recording *recording)
{
    const Adapter *adapter = recording->settings->adapter;
    const Profiler *profiler = recording->profiler;
    bool may_be_silent = recording->mode == MODE_LAUNCH && adapter_modes(adapter) != MODE_LAUNCH &&
                         !adapter->ready.modes;
    g_autofree char *marker = g_build_filename(recording->run->temp, "launcher-is-silent", NULL);
    if (may_be_silent && g_file_test(marker, G_FILE_TEST_EXISTS))
        return STEP_DONE;
    Watchdog watchdog = profiler_watchdog(profiler);
    for (int64_t delay_end_us = NO_DEADLINE; !profiler_is_ready(profiler, &delay_end_us);
         delay_end_us = NO_DEADLINE) {
        if (delay_end_us != NO_DEADLINE)
            watchdog = profiler_watchdog(profiler);
        WatchVerdict verdict = watchdog_look(&watchdog, child_pid(profiler_child(profiler)));
        if (may_be_silent && recording->is_control && watchdog_is_losing_patience(&watchdog) &&
            take_launcher_for_silent(recording, marker))
            return STEP_DONE;
        if (verdict != WATCH_FINE)
            return (Mishap){MISHAP_HUNG_UNREADY, profiler_describe_readiness(profiler),
                            watchdog_describe(&watchdog, verdict)};
        if (profiler_is_gone(recording))
            return (Mishap){MISHAP_ENDED_UNREADY, .detail = profiler_describe_readiness(profiler)};
        if (!targets_wait_for_event(recording->targets, MIN(delay_end_us, watchdog.next_look_us)))
            return STEP_NO_WORKLOAD_LEFT;
    }
    settings_narrate(recording->settings, "the profiler is ready");
    return STEP_DONE;
}

Mishap step_let_workloads_work(const Recording *recording)
{
    Targets *targets = recording->targets;
    meter_begin_work(recording->meter);
    for (targets_put_to_work(targets, recording->settings->jobs);
         targets_count_at(targets, STAGE_WORKING);
         targets_put_to_work(targets, recording->settings->jobs)) {
        if (profiler_has_failed(recording->profiler)) {
            // A launcher may pass its workload's death on, and we may hear of both at once.
            targets_wait_for_event(targets, 0);
            return (Mishap){.kind = targets_count_at(targets, STAGE_WORKING)
                                        ? MISHAP_ENDED_DURING_WORK
                                        : MISHAP_ENDED_WITH_WORK};
        }
        if (!targets_wait_for_event(targets, meter_serve_checkpoints(recording->meter)))
            return STEP_NO_WORKLOAD_LEFT;
    }
    profiler_note_end_of_work(recording->profiler);
    meter_end_work(recording->meter);
    if (!targets_count_at(targets, STAGE_AT_END_GATE))
        return STEP_NO_WORKLOAD_LEFT;
    settings_narrate(recording->settings, "the workload did its work");
    return STEP_DONE;
}
