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

static gboolean leads_to(gpointer theirs, gpointer ours, gpointer name)
{
    (void)theirs;
    bool is_sum = g_str_equal(name, counter_name(COUNTER_UNWIND_FAILED));
    return is_sum ? g_str_has_prefix(ours, "unwind.") : g_str_equal(ours, name);
}

static bool is_global(const Check *check, const Adapter *adapter)
{
    return !check->process.name && !check->thread_name &&
           (!adapter->counters ||
            g_hash_table_find(adapter->counters, leads_to, (gpointer)counter_name(check->counter)));
}

static bool is_any(const Check *check G_GNUC_UNUSED, const Adapter *adapter G_GNUC_UNUSED)
{
    return true;
}

static bool takes_no_error_frame(const Check *check, const Adapter *adapter G_GNUC_UNUSED)
{
    return !check->or_counted || !(pattern_needs(check->stack) & ABILITY_ERROR_FRAMES);
}

static bool has_counter_check(const Task *task, const RunSettings *settings,
                              bool (*is_wanted)(const Check *, const Adapter *))
{
    unsigned lacks = task->mode ? adapter_lacks(settings->adapter, task->mode) : ABILITY_COUNTERS;
    const GPtrArray *checks = task->entry->expectation->checks;
    for (guint i = 0; i < checks->len; i++) {
        const Check *check = checks->pdata[i];
        if ((check_is_on_counter(check) || check->or_counted) &&
            !((check->needs | ABILITY_COUNTERS) & lacks) && is_wanted(check, settings->adapter))
            return true;
    }
    return false;
}

bool task_needs_counters(const Task *task, const RunSettings *settings)
{
    return has_counter_check(task, settings, is_any);
}

bool task_runs_alone(const Task *task, const RunSettings *settings)
{
    return task->mode == MODE_SYSTEM &&
           (task->entry->expectation->cost || has_counter_check(task, settings, is_global));
}

bool task_may_pass_without_counters(const Task *task, const RunSettings *settings)
{
    return !(adapter_lacks(settings->adapter, task->mode) & ABILITY_ERROR_FRAMES) &&
           !has_counter_check(task, settings, takes_no_error_frame);
}
