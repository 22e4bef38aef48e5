#include "harness/run/plan/sharing.h"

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

static bool takes_error_frame(const Check *check)
{
    return check->or_counted && (pattern_needs(check->stack) & ABILITY_ERROR_FRAMES);
}

static bool sees_only_the_run(const Adapter *adapter)
{
    return adapter->confinement >= CONFINE_NAMESPACES ||
           adapter_uses(adapter, MODE_SYSTEM, PLACEHOLDER_CGROUP);
}

Needs sharing_needs(const Task *task, const RunSettings *settings, unsigned rounds)
{
    const Adapter *adapter = settings->adapter;
    const Expectation *expectation = task->entry->expectation;
    unsigned lacks = task->mode ? adapter_lacks(adapter, task->mode) : ABILITY_COUNTERS;
    bool has_any = false, has_global = false, stacks_may_do = !(lacks & ABILITY_ERROR_FRAMES);
    for (guint i = 0; i < expectation->checks->len; i++) {
        const Check *check = expectation->checks->pdata[i];
        if (!(check_is_on_counter(check) || check->or_counted) ||
            ((check->needs | ABILITY_COUNTERS) & lacks))
            continue;
        has_any = true;
        has_global |= is_global(check, adapter);
        stacks_may_do &= takes_error_frame(check);
    }
    bool solitude = task->mode == MODE_SYSTEM && (expectation->cost || has_global);
    // A round alone costs a wait for the counters.
    if (solitude && stacks_may_do && rounds == 0 && settings->most_rounds != 1 &&
        !expectation->cost && sees_only_the_run(adapter))
        return (Needs){.are_put_off = true};
    return (Needs){.counters = has_any, .solitude = solitude};
}

bool sharing_has_agent(const Task *task, const RunSettings *settings)
{
    return task->mode == MODE_SYSTEM && settings->adapter->streams;
}

bool sharing_mixes_profile(const Task *task, const RunSettings *settings)
{
    return task->mode == MODE_SYSTEM &&
           !(sharing_needs(task, settings, 1).solitude && sees_only_the_run(settings->adapter));
}

// Only an agent that was running before the case has already counted itself and the harness.
bool sharing_counts_harness(const Task *task, const RunSettings *settings)
{
    const Adapter *adapter = settings->adapter;
    return task->mode == MODE_SYSTEM && !adapter_uses(adapter, MODE_SYSTEM, PLACEHOLDER_CGROUP) &&
           !(sharing_has_agent(task, settings) && adapter->counter_server.url.text);
}
