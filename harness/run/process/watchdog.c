#include "harness/run/process/watchdog.h"

#include <signal.h>

static const double look_seconds = 0.5;

// A session that uses less of a processor than this is waiting, though perhaps in a loop.
static const double idle_cpu_share = 0.1;

// One that is neither idle nor busy, such as one stuck in the kernel, gets this many times as long.
static const double stall_factor = 20;

// Waiting for a processor is excused only so far, so that even a starved session comes to an end.
static const double most_queued_share = 0.9;

// A profiler that is idle may only be slow, and a signal could cut its last report short. So we
// presume that it has missed its stop signal, or will never say that it is ready, only when this
// much of our patience is gone.
static const double presume_after_share = 0.75;

static void schedule_look(Watchdog *watchdog)
{
    watchdog->next_look_us = g_get_monotonic_time() + (int64_t)(look_seconds * G_USEC_PER_SEC);
}

void watchdog_start(Watchdog *watchdog, Patience patience, double factor)
{
    double stretch = factor > 0 ? factor : 1;
    *watchdog = (Watchdog){
        .patience = {patience.idle_seconds * stretch, patience.busy_seconds * stretch},
        .endless = factor == 0,
        .last_cpu_seconds = -1,
    };
    schedule_look(watchdog);
}

WatchVerdict watchdog_look(Watchdog *watchdog, pid_t session)
{
    int64_t late_us = g_get_monotonic_time() - watchdog->next_look_us;
    if (late_us < 0)
        return WATCH_FINE;
    SessionUsage usage = procfs_session_usage(session);
    schedule_look(watchdog);
    return watchdog_count(watchdog, usage, (double)late_us / G_USEC_PER_SEC);
}

// Time is counted in looks, so a machine that was suspended has not used anybody's patience up.
WatchVerdict watchdog_count(Watchdog *watchdog, SessionUsage usage, double late_seconds)
{
    double used =
        watchdog->last_cpu_seconds < 0 ? 0 : usage.cpu_seconds - watchdog->last_cpu_seconds;
    // Processes that wake each other in turn can all be asleep as each is looked at.
    double queued = MAX(usage.queued_seconds - watchdog->last_queued_seconds, 0);
    watchdog->last_cpu_seconds = usage.cpu_seconds;
    watchdog->last_queued_seconds = usage.queued_seconds;
    // A guest may charge the time for which it was paused to whatever was running.
    if (late_seconds > look_seconds)
        return WATCH_FINE;
    watchdog->all_seconds += look_seconds - MIN(queued, most_queued_share * look_seconds);
    watchdog->busy_seconds += MAX(used, 0);
    bool paused = watchdog->endless && usage.stopped;
    if (!paused && !usage.runnable && used + queued < idle_cpu_share * look_seconds)
        watchdog->idle_seconds += look_seconds;

    if (watchdog->endless)
        return WATCH_FINE;
    if (watchdog->idle_seconds >= watchdog->patience.idle_seconds)
        return usage.stopped ? WATCH_STOPPED : WATCH_BLOCKED;
    if (watchdog->busy_seconds >= watchdog->patience.busy_seconds)
        return WATCH_SPINNING;
    return watchdog->all_seconds >= stall_factor * watchdog->patience.busy_seconds ? WATCH_STALLED
                                                                                   : WATCH_FINE;
}

WatchVerdict watchdog_look_at_child(Watchdog *watchdog, const Child *child)
{
    // On a busy machine, a child that prints a profile is mostly blocked on our reading of it.
    if (child_data_bytes(child) > watchdog->last_printed_bytes)
        watchdog->idle_seconds = 0;
    watchdog->last_printed_bytes = child_data_bytes(child);
    return watchdog_look(watchdog, child_pid(child));
}

bool watchdog_is_losing_patience(const Watchdog *watchdog)
{
    return watchdog->idle_seconds >= presume_after_share * watchdog->patience.idle_seconds;
}

char *watchdog_describe(const Watchdog *watchdog, WatchVerdict verdict)
{
    switch (verdict) {
    case WATCH_BLOCKED:
        return g_strdup_printf("it was blocked for %g s", watchdog->idle_seconds);
    case WATCH_STOPPED:
        return g_strdup_printf("it was stopped, by a signal or a tracer, for %g s",
                               watchdog->idle_seconds);
    case WATCH_SPINNING:
        return g_strdup_printf("it burnt %.0f s of CPU time", watchdog->busy_seconds);
    default:
        return g_strdup_printf("%.0f s went by", watchdog->all_seconds);
    }
}

// Returns what went wrong, or NULL.
static char *await_end(Supervisor *supervisor, const Child *child, Patience patience, double factor)
{
    Watchdog watchdog;
    watchdog_start(&watchdog, patience, factor);
    while (!child_has_ended(child)) {
        WatchVerdict verdict = watchdog_look_at_child(&watchdog, child);
        if (verdict != WATCH_FINE) {
            g_autofree char *how = watchdog_describe(&watchdog, verdict);
            return g_strdup_printf("did not end: %s", how);
        }
        if (!supervisor_wait(supervisor, watchdog.next_look_us))
            return g_strdup("was interrupted");
    }
    return child_succeeded(child) ? NULL : g_strdup(child_end(child));
}

// A moment's notice lets a compiler or a script remove its half-written files.
static void end_politely(Supervisor *supervisor, const Child *child)
{
    child_signal(child, SIGTERM);
    int64_t end_us = g_get_monotonic_time() + G_USEC_PER_SEC / 2;
    while (!child_has_ended(child) && g_get_monotonic_time() < end_us)
        supervisor_wait(supervisor, end_us);
    child_signal(child, SIGKILL);
}

bool watchdog_run(Supervisor *supervisor, const ChildSpec *spec, Patience patience, double factor,
                  char **output, GError **error)
{
    g_autoptr(Child) child = child_start(supervisor, spec, error);
    if (!child)
        return false;
    g_autofree char *problem = await_end(supervisor, child, patience, factor);
    end_politely(supervisor, child);
    child_read_rest(child);
    g_autofree char *lines = child_last_lines(child);
    if (problem)
        return error_input(error, "%s %s%s%s", spec->argv[0], problem, *lines ? ":\n" : "", lines);
    if (!child_output_was_saved(child, spec->argv[0], error))
        return false;
    if (output)
        *output = child_output(child);
    return true;
}
