#include "harness/run/setup/settings.h"

Mode settings_choose_mode(const RunSettings *settings, const Case *entry)
{
    unsigned modes = entry->expectation->modes & adapter_modes(settings->adapter) &
                     (settings->mode ? settings->mode : MODE_ANY);
    return adapter_claims(settings->adapter, entry->expectation) ? modes & -modes : 0;
}

// The control, which found the faster rate, has one thread. A timer for a whole process fires once
// a tick at most, so it cannot deliver that rate to several.
static bool needs_safe_rate(const Task *task)
{
    const Expectation *expectation = task->entry->expectation;
    bool may_be_parallel =
        task->entry->is_bundled ? expectation->is_parallel : !expectation->is_serial;
    return may_be_parallel && task->mode != MODE_SYSTEM;
}

Sampling task_sampling(const Task *task, const RunSettings *settings)
{
    const Adapter *adapter = settings->adapter;
    Sampling sampling = settings->sampling;
    if (task->entry->at_default_rate)
        sampling = adapter_sampling(adapter, adapter->hz.by_default);
    else if (settings->has_sought_rate && needs_safe_rate(task))
        sampling = adapter_sampling(adapter, adapter->hz.ask);

    if (task->calibration && task->calibration->rate.slowest > 0) {
        sampling.exactness = PERIOD_MEASURED;
        sampling.measured = task->calibration->rate;
    } else if (task->is_control && !sampling_is_exact(&sampling)) {
        sampling.exactness = PERIOD_ON_TRIAL;
    }
    return sampling;
}

void settings_narrate(const RunSettings *settings, const char *format, ...)
{
    if (!settings->narrate)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *step = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    settings->narrate(step);
}
