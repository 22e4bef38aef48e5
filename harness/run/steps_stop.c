// The steps of a recording after the work: until the profile is there and the workloads are gone.
#include "harness/run/steps.h"

#include <math.h>
#include <string.h>

// A launcher whose adapter names a stop signal expects one, and gets it sooner than others.
static const double expected_stop_idle_seconds = 1;

bool step_let_profiler_drain(Recording *recording)
{
    int64_t end_us =
        g_get_monotonic_time() + (int64_t)recording->settings->adapter->drain_ms * 1000;
    while (g_get_monotonic_time() < end_us && !recording->profiler->child->end.ended)
        if (!step_wait_for_event(recording, end_us))
            return false;
    return true;
}

static bool profiler_is_finishing(const Recording *recording, const Watchdog *watchdog)
{
    const Profiler *profiler = recording->profiler;
    if (!profiler->child->end.ended)
        return true;
    if (profiler_has_failed(profiler))
        return false;
    if (step_count_at(recording, TARGET_EXITING))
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
    if (profiler->child->end.ended && !step_count_at(recording, TARGET_EXITING))
        return true;
    g_autofree char *ignored = g_strdup_printf("ignored its stop signal, SIG%s",
                                               sigabbrev_np(profiler_stop_signal(profiler)));
    return step_blame_for_hang(recording,
                               step_count_at(recording, TARGET_EXITING)
                                   ? "kept the workload from exiting"
                               : profiler->was_told_to_stop ? ignored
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
bool step_stop_profiler(Recording *recording)
{
    bool launched = recording->mode == MODE_LAUNCH;
    if (launched)
        step_release_all(recording);
    else
        profiler_stop(recording->profiler);
    Watchdog watchdog;
    step_start_watchdog(recording, &watchdog);
    double stop_after_seconds = launched && recording->settings->adapter->stop_signal
                                    ? expected_stop_idle_seconds
                                    : step_presume_after_seconds(&watchdog);
    for (WatchVerdict verdict = WATCH_FINE; profiler_is_finishing(recording, &watchdog);
         verdict = watchdog_look_at_child(&watchdog, recording->profiler->child)) {
        if (verdict != WATCH_FINE)
            return blame_for_not_ending(recording, &watchdog, verdict);
        if (watchdog.idle_seconds >= stop_after_seconds &&
            !step_count_at(recording, TARGET_EXITING)) {
            stop_idle_profiler(recording, &watchdog);
            stop_after_seconds = INFINITY;
        }
        if (!step_wait_for_event(recording, watchdog.next_look_us))
            return false;
    }
    if (profiler_has_failed(recording->profiler))
        return step_blame_for_end(recording, "after the work");
    g_autofree char *end = child_describe_end(recording->profiler->child);
    step_narrate(recording, "the profiler stopped: it %s", end);
    return true;
}

bool step_export_profile(Recording *recording)
{
    child_read_rest(recording->profiler->child);
    g_autoptr(GError) error = NULL;
    if (profiler_export(recording->profiler, &error))
        return true;
    if (error->code == ERROR_SYSTEM)
        return step_fail_setup(recording, error);
    return step_blame_profiler(recording, g_strdup_printf("could not export: %s", error->message));
}

bool step_let_workloads_exit(Recording *recording)
{
    step_release_all(recording);
    return step_wait_while_any_at(recording, TARGET_EXITING);
}
