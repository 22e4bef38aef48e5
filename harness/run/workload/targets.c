#include "harness/run/workload/targets.h"

#include "harness/run/process/footprint.h"

#include <string.h>

struct Targets {
    Supervisor *supervisor;
    GPtrArray *all;
};

Targets *targets_new(Supervisor *supervisor)
{
    Targets *targets = g_new(Targets, 1);
    *targets = (Targets){supervisor, g_ptr_array_new_with_free_func((GDestroyNotify)target_free)};
    return targets;
}

void targets_free(Targets *targets)
{
    if (!targets)
        return;
    g_ptr_array_unref(targets->all);
    g_free(targets);
}

void targets_add(Targets *targets, Target *target)
{
    g_ptr_array_add(targets->all, target);
}

Target *targets_get(const Targets *targets, unsigned index)
{
    return targets->all->pdata[index];
}

unsigned targets_count(const Targets *targets)
{
    return targets->all->len;
}

unsigned targets_count_at(const Targets *targets, WorkloadStage stage)
{
    unsigned count = 0;
    for (guint i = 0; i < targets->all->len; i++)
        count += target_stage(targets_get(targets, i)) == stage;
    return count;
}

bool targets_own_session(const Targets *targets, pid_t session)
{
    for (guint i = 0; i < targets->all->len; i++)
        if (target_pid(targets_get(targets, i)) == session)
            return true;
    return false;
}

bool targets_own_process(const Targets *targets, pid_t pid)
{
    for (guint i = 0; i < targets->all->len; i++)
        if (target_pid(targets_get(targets, i)) == pid)
            return true;
    g_autofree char *maps = footprint_maps(pid);
    for (guint i = 0; i < targets->all->len; i++)
        if (strstr(maps, target_mark(targets_get(targets, i))))
            return true;
    return false;
}

CostCase targets_cost_case(const Targets *targets)
{
    return target_cost_case(targets_get(targets, 0));
}

bool targets_start(Targets *targets, const char *cgroup, GError **error)
{
    for (guint i = 0; i < targets->all->len; i++)
        if (!target_start(targets_get(targets, i), cgroup, error))
            return false;
    return true;
}

void targets_put_to_work(Targets *targets, unsigned jobs)
{
    unsigned working = targets_count_at(targets, STAGE_WORKING);
    for (guint i = 0; i < targets->all->len && working < jobs; i++) {
        if (target_stage(targets_get(targets, i)) == STAGE_AT_ATTACH_GATE) {
            target_release(targets_get(targets, i));
            working++;
        }
    }
}

void targets_release(Targets *targets)
{
    for (guint i = 0; i < targets->all->len; i++)
        target_release(targets_get(targets, i));
}

static int64_t update(Targets *targets)
{
    int64_t wake_us = NO_DEADLINE;
    for (guint i = 0; i < targets->all->len; i++) {
        int64_t target_wake_us = target_update(targets_get(targets, i));
        wake_us = MIN(wake_us, target_wake_us);
    }
    return wake_us;
}

bool targets_wait_for_event(Targets *targets, int64_t deadline_us)
{
    int64_t wake_us = update(targets);
    bool goes_on = supervisor_wait(targets->supervisor, MIN(deadline_us, wake_us));
    update(targets);
    return goes_on;
}

bool targets_wait_while_any_at(Targets *targets, WorkloadStage stage)
{
    while (targets_count_at(targets, stage) > 0)
        if (!targets_wait_for_event(targets, NO_DEADLINE))
            return false;
    return true;
}

void targets_abandon(Targets *targets)
{
    for (guint i = 0; i < targets->all->len; i++)
        target_abandon(targets_get(targets, i));
}
