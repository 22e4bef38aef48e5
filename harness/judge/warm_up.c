#include "harness/judge/warm_up.h"

#include "harness/judge/phase_times.h"
#include "harness/judge/warm_up_stacks.h"

#include <math.h>
#include <string.h>

// A start is late if less than the first share of the work is left, and the profiler then has the
// second share of the samples that are due.
static const double late_share_left = 0.85, least_share_afterwards = 0.8;

static bool matches(const Pattern *pattern, const Stack *stack)
{
    return !pattern || pattern_matches(pattern, stack);
}

static bool proves_work(const Pattern *pattern, const Stack *stack)
{
    return pattern && pattern_names_a_function(pattern) && pattern_matches(pattern, stack);
}

// Warm-up runs none of the functions that a case's checks name.
static bool is_work(const Stack *stack, const Expectation *expectation)
{
    for (guint i = 0; i < expectation->checks->len; i++) {
        const Check *check = expectation->checks->pdata[i];
        if (proves_work(check->of, stack) || proves_work(check->stack, stack))
            return true;
    }
    return false;
}

static double count_samples(const GPtrArray *stacks)
{
    double samples = 0;
    for (guint i = 0; i < stacks->len; i++)
        samples += ((const Stack *)stacks->pdata[i])->count;
    return samples;
}

double warm_up_count_work(const Round *round, const Expectation *expectation)
{
    double samples = 0;
    for (guint i = 0; i < round->stacks->len; i++) {
        const Stack *stack = round->stacks->pdata[i];
        samples += is_work(stack, expectation) ? stack->count : 0;
    }
    return samples;
}

double warm_up_most_due(const Round *round)
{
    const Truth *truth = round->evidence->truth;
    if (!truth)
        return 0;
    double stretch = sampling_is_exact(round_sampling(round)) ? 1 : phase_times_stretch(truth);
    return sampling_most_due(round_sampling(round), (double)truth->warmup_ns * stretch);
}

double warm_up_unrecognised(const Round *round)
{
    return fmax(warm_up_most_due(round) - count_samples(round->warm_up), 0);
}

double warm_up_hidden_among(const Round *round, const Check *check, const Expectation *expectation,
                            const Pattern *pattern)
{
    double missing = warm_up_unrecognised(round);
    if (missing <= 0)
        return 0;
    g_autoptr(GPtrArray) stacks = round_narrow(round, round->stacks, check);
    double doubtful = 0;
    for (guint i = 0; i < stacks->len; i++) {
        const Stack *stack = stacks->pdata[i];
        if (matches(check->of, stack) && matches(pattern, stack) && !is_work(stack, expectation))
            doubtful += stack->count;
    }
    return fmin(missing, doubtful);
}

static bool is_whole(const Stack *stack)
{
    for (uint32_t i = 0; i < stack->depth; i++)
        if (stack->frames[i]->flags & FRAME_ERROR)
            return false;
    return stack->depth > 0 && !warm_up_runs_in(stack->frames[0]) && stack_has_named_leaf(stack);
}

double warm_up_whole(const Round *round, const Check *check)
{
    g_autoptr(GPtrArray) stacks = round_narrow(round, round->warm_up, check);
    double whole = 0;
    for (guint i = 0; i < stacks->len; i++) {
        const Stack *stack = stacks->pdata[i];
        whole += is_whole(stack) ? stack->count : 0;
    }
    return whole;
}

// The outcome of ours that an error frame such as [unwind-error:no_mapping] names.
static bool find_named_failure(const Stack *stack, Counter *outcome)
{
    const char *name = stack->depth > 0 && (stack->frames[0]->flags & FRAME_ERROR)
                           ? stack->frames[0]->function
                           : NULL;
    const char *colon = name ? strchr(name, ':') : NULL;
    if (!colon)
        return false;
    g_autofree char *counter =
        g_strdup_printf("unwind.%.*s", (int)strcspn(colon + 1, "]"), colon + 1);
    return counter_from_name(counter, outcome);
}

NamedFailures warm_up_named_failures(const GPtrArray *stacks, Counter counter)
{
    NamedFailures failures = {0};
    for (guint i = 0; i < stacks->len; i++) {
        const Stack *stack = stacks->pdata[i];
        Counter outcome;
        if (!find_named_failure(stack, &outcome))
            continue;
        failures.all += stack->count;
        if (counter == outcome || counter == COUNTER_UNWIND_FAILED ||
            counter == COUNTER_SAMPLES_TAKEN)
            failures.counted += stack->count;
    }
    return failures;
}

// The stacks that match a check's pattern, or those that should and do not.
typedef struct {
    double samples;
    uint32_t least_depth, most_depth;
    Timestamps timestamps;
} Side;

static void side_add(Side *side, const Stack *stack)
{
    side->least_depth = side->samples > 0 ? MIN(side->least_depth, stack->depth) : stack->depth;
    side->most_depth = MAX(side->most_depth, stack->depth);
    side->samples += stack->count;
    timestamps_merge(&side->timestamps, &stack->timestamps);
}

// The case has one phase, and from its first right sample on the profiler misses none.
static bool misses_only_the_start(const Round *round, const Side *right)
{
    const Truth *truth = round->evidence->truth;
    const Profile *profile = round->evidence->profile;
    double began = (double)moment_in_profile(profile, truth->times.work_began);
    double ended = (double)moment_in_profile(profile, truth->times.work_ended);
    double share_left = (ended - (double)right->timestamps.first_ns) / (ended - began);
    return truth->phases->len == 1 && began > 0 && share_left > 0 && share_left < late_share_left &&
           right->samples >= least_share_afterwards * share_left * round->due;
}

LateStart warm_up_find_late_start(const Round *round, const Check *check)
{
    const Truth *truth = round->evidence->truth;
    if (!truth || !(check->form == FORM_PHASE || (check->form == FORM_SHARE && check->share == 1)))
        return LATE_START_UNLIKELY;
    g_autoptr(GPtrArray) stacks = round_narrow(round, round->stacks, check);
    Side right = {0}, wrong = {0};
    for (guint i = 0; i < stacks->len; i++) {
        const Stack *stack = stacks->pdata[i];
        if (matches(check->of, stack))
            side_add(matches(check->stack, stack) ? &right : &wrong, stack);
    }
    if (right.samples == 0)
        return LATE_START_UNLIKELY;
    bool has_times = right.timestamps.count > 0;
    if (check->form == FORM_PHASE)
        return has_times && misses_only_the_start(round, &right) ? LATE_START_SEEN
                                                                 : LATE_START_UNLIKELY;
    if (has_times)
        return wrong.timestamps.count > 0 && wrong.timestamps.last_ns <= right.timestamps.first_ns
                   ? LATE_START_SEEN
                   : LATE_START_UNLIKELY;
    return truth->warmup_ns == 0 && wrong.samples > 0 && wrong.samples < right.samples &&
                   wrong.most_depth < right.least_depth
               ? LATE_START_POSSIBLE
               : LATE_START_UNLIKELY;
}
