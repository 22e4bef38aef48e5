// The steps of a recording that fetch the counters which a profiler serves, around the work.
#include "harness/run/session/steps.h"

#include "harness/run/profiler/served_counters.h"

// The control fetches them only to try the URL.
static bool fetches_counters(const Recording *recording)
{
    return recording->settings->adapter->counter_server.url.text &&
           (recording->needs_counters || recording->is_control);
}

static bool wait_for_lag(const Recording *recording)
{
    int64_t end_us = profiler_work_ended_us(recording->profiler) +
                     (int64_t)recording->settings->adapter->counter_server.lag_ms * 1000;
    while (recording->needs_counters && g_get_monotonic_time() < end_us)
        if (!targets_wait_for_event(recording->targets, end_us))
            return false;
    return true;
}

static Mishap describe_failure(const Recording *recording, const GError *error)
{
    // A profiler that has died cannot answer, and its death says more.
    if (!targets_wait_for_event(recording->targets, 0))
        return STEP_NO_WORKLOAD_LEFT;
    if (profiler_has_failed(recording->profiler))
        return (Mishap){.kind = MISHAP_ENDED_DURING_WORK};
    return mishap_of_error(error->code == ERROR_SYSTEM ? MISHAP_HARNESS_ERROR : MISHAP_BAD_OUTPUT,
                           error);
}

Mishap step_fetch_counters_before(const Recording *recording)
{
    if (!fetches_counters(recording))
        return STEP_DONE;
    // Only a global counter takes in the rise of earlier work, and that is not judged in company.
    if (targets_count(recording->targets) == 1 && !wait_for_lag(recording))
        return STEP_NO_WORKLOAD_LEFT;
    g_autoptr(GError) error = NULL;
    if (!served_counters_note_start(recording->targets, recording->settings->adapter,
                                    recording->output->text[PLACEHOLDER_DIR], &error))
        return describe_failure(recording, error);
    return STEP_DONE;
}

Mishap step_fetch_counters_after(const Recording *recording)
{
    if (!fetches_counters(recording))
        return STEP_DONE;
    if (!wait_for_lag(recording))
        return STEP_NO_WORKLOAD_LEFT;
    char *const *value = recording->output->text;
    g_autoptr(GError) error = NULL;
    if (!served_counters_write_rise(recording->targets, recording->settings->adapter,
                                    value[PLACEHOLDER_DIR], value[PLACEHOLDER_COUNTERS], &error))
        return describe_failure(recording, error);
    settings_narrate(recording->settings, "its counters were fetched");
    return STEP_DONE;
}
