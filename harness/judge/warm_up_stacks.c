#include "harness/judge/warm_up_stacks.h"

#include "workloads/lib/flametest/protocol.h"

#include <string.h>

bool warm_up_runs_in(const Frame *frame)
{
    return frame->function && strstr(frame->function, FT_WARM_UP_PREFIX);
}

bool stack_has_named_leaf(const Stack *stack)
{
    for (uint32_t i = stack->depth; i-- > 0;)
        if (!(stack->frames[i]->flags & (FRAME_KERNEL | FRAME_ERROR)))
            return stack->frames[i]->function != NULL;
    return false;
}

int64_t moment_in_profile(const Profile *profile, Moment moment)
{
    return profile->timing.timestamps_are_dates ? moment.real_ns : moment.monotonic_ns;
}

// Timestamps of some other clock fall outside, and so tell nothing.
static bool lies_before_work(const Stack *stack, const Profile *profile, const Truth *truth)
{
    const Timestamps *times = &stack->timestamps;
    return times->count > 0 &&
           times->last_ns < moment_in_profile(profile, truth->times.work_began) &&
           times->first_ns >= moment_in_profile(profile, truth->times.attached);
}

// A leader may do more than the truth tells, such as start threads or call exec.
static bool is_of_thread_that_only_warms_up(const Stack *stack, const Truth *truth)
{
    if (!stack->tid || stack->tid != truth->warmup_tid || truth->tids->len >= FT_MAX_TIDS)
        return false;
    for (guint i = 0; i < truth->processes->len; i++)
        if (g_array_index(truth->processes, TruthProcess, i).pid == stack->tid)
            return false;
    for (guint i = 0; i < truth->tids->len; i++)
        if (g_array_index(truth->tids, int32_t, i) == stack->tid)
            return false;
    return true;
}

bool warm_up_owns(const Stack *stack, const Profile *profile, const Truth *truth)
{
    for (uint32_t i = 0; i < stack->depth; i++)
        if (warm_up_runs_in(stack->frames[i]))
            return true;
    return truth && truth->warmup_ns > 0 &&
           (is_of_thread_that_only_warms_up(stack, truth) ||
            (!stack_has_named_leaf(stack) && lies_before_work(stack, profile, truth)));
}
