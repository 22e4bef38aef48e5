// The steps of a recording after the work: until the profile is there and the workloads are gone.
#include "harness/run/session/steps.h"

#include <string.h>

// A launcher whose adapter names a stop signal expects one, and gets it sooner than others.
static const double expected_stop_idle_seconds = 1;

Mishap step_let_profiler_drain(const Recording *recording)
{
    int64_t end_us =
        g_get_monotonic_time() + (int64_t)recording->settings->adapter->drain_ms * 1000;
    while (g_get_monotonic_time() < end_us && !child_has_ended(profiler_child(recording->profiler)))
        if (!targets_wait_for_event(recording->targets, end_us))
            return STEP_NO_WORKLOAD_LEFT;
    return STEP_DONE;
}

static bool profiler_is_finishing(const Recording *recording, const Watchdog *watchdog)
{
    const Profiler *profiler = recording->profiler;
    const Child *child = profiler_child(profiler);
    if (!child_has_ended(child))
        return true;
    if (profiler_has_failed(profiler))
        return false;
    if (targets_count_at(recording->targets, STAGE_EXITING))
        return true;
    if (profiler_was_told_to_stop(profiler) && child_succeeded(child) &&
        profiler_may_have_written(profiler))
        return false;
    // A shell that wraps the profiler can end first. What it leaves may be the profiler, still
    // writing, or something idle that it forgot.
    return child_group_lives(child) &&
           (watchdog->idle_seconds == 0 || !profiler_may_have_written(profiler));
}

static Mishap describe_not_ending(const Recording *recording, const Watchdog *watchdog,
                                  WatchVerdict verdict)
{
    const Profiler *profiler = recording->profiler;
    bool workload_lives = targets_count_at(recording->targets, STAGE_EXITING);
    // What is left then is only something that the profiler forgot to end.
    if (child_has_ended(profiler_child(profiler)) && !workload_lives)
        return STEP_DONE;
    return (Mishap){workload_lives                        ? MISHAP_HELD_WORKLOAD
                    : profiler_was_told_to_stop(profiler) ? MISHAP_IGNORED_STOP
                                                          : MISHAP_OUTLIVED_WORKLOAD,
                    g_strdup(sigabbrev_np(profiler_stop_signal(profiler))),
                    watchdog_describe(watchdog, verdict)};
}

static void stop_idle_profiler(const Recording *recording, const Watchdog *watchdog)
{
    bool is_again = profiler_was_told_to_stop(recording->profiler);
    if (!child_has_ended(profiler_child(recording->profiler)) &&
        (is_again || !recording->settings->adapter->stop_signal))
        g_string_append_printf(
            recording->notes, "The profiler sat idle for %g s %s. ", watchdog->idle_seconds,
            is_again ? "after its stop signal, and was sent it again"
                     : "after the workload had exited, and was sent its stop signal");
    profiler_stop(recording->profiler);
}

static bool waits_for_signal(const Recording *recording, const Watchdog *watchdog)
{
    if (targets_count_at(recording->targets, STAGE_EXITING))
        return false;
    return recording->mode == MODE_LAUNCH && recording->settings->adapter->stop_signal
               ? watchdog->idle_seconds >= expected_stop_idle_seconds
               : watchdog_is_losing_patience(watchdog);
}

// A launcher ends with its workload, and gets the stop signal only if it sits idle without one.
Mishap step_stop_profiler(const Recording *recording)
{
    if (recording->mode == MODE_LAUNCH)
        targets_release(recording->targets);
    else
        profiler_stop(recording->profiler);
    const Child *child = profiler_child(recording->profiler);
    Watchdog watchdog = profiler_watchdog(recording->profiler);
    bool was_prodded = false;
    for (WatchVerdict verdict = WATCH_FINE; profiler_is_finishing(recording, &watchdog);
         verdict = watchdog_look_at_child(&watchdog, child)) {
        if (verdict != WATCH_FINE)
            return describe_not_ending(recording, &watchdog, verdict);
        if (!was_prodded && waits_for_signal(recording, &watchdog)) {
            stop_idle_profiler(recording, &watchdog);
            was_prodded = true;
        }
        if (!targets_wait_for_event(recording->targets, watchdog.next_look_us))
            return STEP_NO_WORKLOAD_LEFT;
    }
    if (profiler_has_failed(recording->profiler))
        return (Mishap){.kind = MISHAP_ENDED_AFTER_WORK};
    settings_narrate(recording->settings, "the profiler stopped: it %s", child_end(child));
    return STEP_DONE;
}

Mishap step_export_profile(const Recording *recording)
{
    g_autoptr(GError) error = NULL;
    if (profiler_export(recording->profiler, &error))
        return STEP_DONE;
    return mishap_of_error(
        error->code == ERROR_SYSTEM ? MISHAP_HARNESS_ERROR : MISHAP_EXPORT_FAILED, error);
}

Mishap step_let_workloads_exit(const Recording *recording)
{
    targets_release(recording->targets);
    return targets_wait_while_any_at(recording->targets, STAGE_EXITING) ? STEP_DONE
                                                                        : STEP_NO_WORKLOAD_LEFT;
}
