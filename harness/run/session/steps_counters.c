// The steps of a recording that fetch the counters which a profiler serves, around the work.
#include "harness/run/session/steps.h"

#include "harness/run/profiler/served_counters.h"

static bool wait_for_lag(const Scene *scene)
{
    int64_t end_us = profiler_work_ended_us(scene->profiler) +
                     (int64_t)scene->settings->adapter->counters_from.lag_ms * 1000;
    while (scene->judges_counters && g_get_monotonic_time() < end_us)
        if (!targets_wait_for_event(scene->targets, end_us))
            return false;
    return true;
}

static Mishap describe_failure(const Scene *scene, const GError *error)
{
    // A profiler that has died cannot answer, and its death says more.
    if (!targets_wait_for_event(scene->targets, 0))
        return STEP_NO_WORKLOAD_LEFT;
    if (profiler_has_failed(scene->profiler))
        return (Mishap){.kind = MISHAP_ENDED_DURING_WORK};
    return mishap_of_error(error->code == ERROR_SYSTEM ? MISHAP_HARNESS_ERROR : MISHAP_BAD_OUTPUT,
                           error);
}

Mishap step_fetch_counters_before(const Scene *scene)
{
    if (!scene->fetches_counters)
        return STEP_DONE;
    // Only a global counter takes in the rise of earlier work, and that is not judged in company.
    if (targets_count(scene->targets) == 1 && !wait_for_lag(scene))
        return STEP_NO_WORKLOAD_LEFT;
    g_autoptr(GError) error = NULL;
    if (!served_counters_note_start(scene->targets, scene->settings->adapter,
                                    scene->output->text[PLACEHOLDER_DIR], &error))
        return describe_failure(scene, error);
    return STEP_DONE;
}

Mishap step_fetch_counters_after(const Scene *scene)
{
    if (!scene->fetches_counters)
        return STEP_DONE;
    if (!wait_for_lag(scene))
        return STEP_NO_WORKLOAD_LEFT;
    char *const *value = scene->output->text;
    g_autoptr(GError) error = NULL;
    if (!served_counters_write_rise(scene->targets, scene->settings->adapter,
                                    value[PLACEHOLDER_DIR], value[PLACEHOLDER_COUNTERS], &error))
        return describe_failure(scene, error);
    settings_narrate(scene->settings, "its counters were fetched");
    return STEP_DONE;
}
