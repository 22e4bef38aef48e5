// What the steps of a recording share: waiting, and saying what went wrong.
#include "harness/run/steps.h"

// A profiler that is idle may only be slow, and a signal could cut its last report short. So we
// presume that it has missed its stop signal, or will never say that it is ready, only when this
// much of our patience is gone.
static const double presume_after_share = 0.75;

void step_narrate(const Recording *recording, const char *format, ...)
{
    if (!recording->settings->narrate)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *step = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    recording->settings->narrate(step);
}

bool step_fail_setup(Recording *recording, const GError *error)
{
    recording->setup_error = g_strdup(error->message);
    return false;
}

bool step_blame_profiler(Recording *recording, char *fault)
{
    recording->profiler_fault = fault;
    return false;
}

bool step_blame_for_hang(Recording *recording, const char *what, const Watchdog *watchdog,
                         WatchVerdict verdict)
{
    g_autofree char *how = watchdog_describe(watchdog, verdict);
    return step_blame_profiler(recording, g_strdup_printf("%s: %s", what, how));
}

bool step_blame_for_end(Recording *recording, const char *when)
{
    g_autofree char *end = child_describe_end(recording->profiler->child);
    return step_blame_profiler(recording, g_strdup_printf("%s %s", end, when));
}

unsigned step_count_at(const Recording *recording, TargetStage stage)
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

bool step_wait_for_event(Recording *recording, int64_t deadline_us)
{
    int64_t wake_us = update_targets(recording);
    bool goes_on = supervisor_wait(recording->supervisor, MIN(deadline_us, wake_us));
    update_targets(recording);
    return goes_on;
}

bool step_wait_while_any_at(Recording *recording, TargetStage stage)
{
    while (step_count_at(recording, stage) > 0)
        if (!step_wait_for_event(recording, NO_DEADLINE))
            return false;
    return true;
}

void step_start_watchdog(const Recording *recording, Watchdog *watchdog)
{
    watchdog_start(watchdog, profiler_patience(recording->profiler),
                   recording->settings->timeout_factor);
}

double step_presume_after_seconds(const Watchdog *watchdog)
{
    return presume_after_share * watchdog->patience.idle_seconds;
}

void step_release_all(Recording *recording)
{
    for (guint i = 0; i < recording->targets->len; i++)
        target_release(recording->targets->pdata[i]);
}
