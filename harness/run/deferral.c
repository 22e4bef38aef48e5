#include "harness/run/deferral.h"

#include "harness/run/attempt.h"
#include "harness/run/control.h"
#include "harness/run/workload/builder.h"
#include "harness/suite/builds.h"

static const CaseResult *result_of(RunSoFar run, const Case *entry)
{
    for (guint i = 0; i < run.tasks->len; i++) {
        const Task *task = &g_array_index(run.tasks, Task, i);
        if (task->entry == entry && task->repetition == 1)
            return run.results[i];
    }
    return NULL;
}

static bool follows_a_control(const Task *task)
{
    return task->mode && task->entry->build_control && task->entry->build_control != task->entry;
}

bool deferral_is_undecided(RunSoFar run, const Task *task)
{
    return follows_a_control(task) && !result_of(run, task->entry->build_control);
}

// Takes `reason` over.
static CaseResult *defer(const Task *task, const RunSettings *settings, const Case *other,
                         char *reason)
{
    CaseResult *result = attempt_unrun_result(task, settings, RESULT_SKIP, reason);
    if (result->result == RESULT_SKIP)
        result->deferred_to = g_strdup(other->id);
    g_free(reason);
    return result;
}

CaseResult *deferral_to_control(RunSoFar run, const Task *task, const RunSettings *settings)
{
    const Case *control = task->entry->build_control;
    const CaseResult *result = follows_a_control(task) ? result_of(run, control) : NULL;
    if (!result || !control_is_lost(result))
        return NULL;
    return defer(task, settings, control,
                 g_strdup_printf("the profiler cannot profile %s", control->id));
}

static const Case *find_default_build(RunSoFar run, const Task *task)
{
    for (guint i = 0; i < run.tasks->len; i++) {
        const Task *other = &g_array_index(run.tasks, Task, i);
        if (other->entry->expectation == task->entry->expectation && !other->entry->build &&
            !other->entry->at_default_rate &&
            (!other->is_control || other->is_selected || task->is_only_for_its_build))
            return other->entry;
    }
    return NULL;
}

// The builder takes the default build's tool for every version that it is a release of.
CaseResult *deferral_to_default(RunSoFar run, const Task *task, const RunSettings *settings)
{
    const Case *entry = task->entry;
    if (!entry->is_plain_version || !entry->build_control || !result_of(run, entry->control))
        return NULL;
    g_autofree char *version = builder_tool_version(entry->control);
    const Case *twin = version && builds_is_release_of(version, entry->build)
                           ? find_default_build(run, task)
                           : NULL;
    return twin ? defer(task, settings, twin, g_strdup_printf("it is the same as %s", twin->id))
                : NULL;
}
