#include "harness/judge/measure.h"

#include "harness/judge/phase_times.h"
#include "harness/judge/warm_up.h"

#include <math.h>

// An `of` that matches nothing fails only if enough samples were due there. If no phase gives that
// number, assume 10% of the case's samples for frames that a phase check names, and 1% for others.
static const double least_share_of_a_phase = 0.1, least_share_of_any_frame = 0.01;

static bool matches(const Pattern *pattern, const Stack *stack)
{
    return !pattern || pattern_matches(pattern, stack);
}

// Counts in `base` the samples that match `of`, and in `observed` those that match `stack` too.
static Tally count_stacks(const Round *round, const GPtrArray *all, const Check *check)
{
    g_autoptr(GPtrArray) stacks = round_narrow(round, all, check);
    Tally tally = {0};
    for (guint i = 0; i < stacks->len; i++) {
        const Stack *stack = stacks->pdata[i];
        if (!matches(check->of, stack))
            continue;
        tally.base += stack->count;
        if (matches(check->stack, stack))
            tally.observed += stack->count;
    }
    return tally;
}

// A phase check whose samples must all be among those that `check` looks at; or NULL.
static const Check *phase_within(const Check *check, const Expectation *expectation)
{
    for (guint i = 0; i < expectation->checks->len; i++) {
        const Check *other = expectation->checks->pdata[i];
        if (other->form == FORM_PHASE &&
            (!check->of || pattern_is_part_of(check->of, other->stack)) &&
            (!check->process.name || g_strcmp0(check->process.name, other->process.name) == 0) &&
            (!check->thread_name || g_strcmp0(check->thread_name, other->thread_name) == 0))
            return other;
    }
    return NULL;
}

static double due_in(const Round *round, const TruthPhase *phase)
{
    return sampling_due(round_sampling(round), sampling_amount(round_sampling(round), phase));
}

static double least_due(const Check *check, const Expectation *expectation, const Round *round)
{
    const Truth *truth = round->evidence->truth;
    if (round->samples == 0)
        return truth ? round->due : INFINITY;
    const Check *within = phase_within(check, expectation);
    const TruthPhase *phase = within && truth ? truth_phase(truth, within->phase.name) : NULL;
    if (phase)
        return due_in(round, phase);
    return fmax(round->due, round->samples) *
           (within ? least_share_of_a_phase : least_share_of_any_frame);
}

static bool is_marked(const Stack *stack)
{
    for (uint32_t i = 0; i < stack->depth; i++)
        if (stack->frames[i]->flags & FRAME_ERROR)
            return true;
    return false;
}

// The counted failures, less those that match already by their mark.
static double counted_besides(const Check *check, const Round *round)
{
    double counted;
    round_counter(round, check->counter, check, &counted);
    g_autoptr(GPtrArray) stacks = round_narrow(round, round->stacks, check);
    for (guint i = 0; i < stacks->len; i++) {
        const Stack *stack = stacks->pdata[i];
        if (is_marked(stack) && matches(check->of, stack) && matches(check->stack, stack))
            counted -= stack->count;
    }
    return fmax(counted, 0);
}

static Tally tally_samples(const Check *check, const Expectation *expectation, const Round *round,
                           const TruthPhase *phase)
{
    Tally tally = count_stacks(round, round->stacks, check);
    if (check->or_counted)
        tally.observed = fmin(tally.observed + counted_besides(check, round), tally.base);
    tally.warm_up = warm_up_hidden_among(round, check, expectation, phase ? check->stack : NULL);
    if (phase) {
        tally.base = due_in(round, phase);
        tally.masking = tally.warm_up;
    }
    return tally;
}

// A global counter also counts flametest's own processes, as the one that drains an agent.
static double counted_for_strangers(const Check *check, const Round *round)
{
    return warm_up_named_failures(round->evidence->profile->stacks, check->counter).counted -
           warm_up_named_failures(round->stacks, check->counter).counted -
           warm_up_named_failures(round->warm_up, check->counter).counted;
}

// A counter counts warm-up samples too. Of those that are whole in the profile, or say why not, it
// is known how.
static Tally tally_counter(const Check *check, const Round *round, const TruthPhase *phase)
{
    double whole = warm_up_whole(round, check);
    g_autoptr(GPtrArray) warm_up = round_narrow(round, round->warm_up, check);
    NamedFailures failed =
        phase ? warm_up_named_failures(warm_up, check->counter) : (NamedFailures){0};
    Tally tally = {.warm_up = fmax(warm_up_most_due(round) - whole - failed.all, 0)};
    tally.masking = tally.warm_up;
    CounterSource source = round_counter(round, check->counter, check, &tally.observed);
    double besides = failed.counted;
    if (check->counter == COUNTER_UNWIND_COMPLETE || check->counter == COUNTER_SAMPLES_TAKEN)
        besides += whole;
    if (source == SOURCE_GLOBAL)
        besides += counted_for_strangers(check, round);
    if (phase)
        tally.observed = fmax(tally.observed - besides, 0);
    tally.base = phase ? due_in(round, phase)
                       : count_stacks(round, round->stacks, check).base +
                             count_stacks(round, round->warm_up, check).base;
    return tally;
}

// A brief phase has too few samples to tell its part of the whole.
bool measure_counts_unplaced(const Check *check, const JudgeSettings *settings)
{
    return check->form == FORM_PHASE && !check->is_brief && !sampling_is_exact(&settings->sampling);
}

void measure_add(Measure *sum, const Check *check, const Expectation *expectation,
                 const Round *round)
{
    const Truth *truth = round->evidence->truth;
    sum->samples += round->samples;
    sum->strangers += round->strangers;
    if (check->form == FORM_FACT) {
        sum->tally.observed += *(double *)g_hash_table_lookup(truth->facts, check->fact.name);
        return;
    }
    const TruthPhase *phase = check->phase.name ? truth_phase(truth, check->phase.name) : NULL;
    Tally tally = check_is_on_samples(check) ? tally_samples(check, expectation, round, phase)
                                             : tally_counter(check, round, phase);
    sum->tally.observed += tally.observed;
    sum->tally.base += tally.base;
    sum->tally.warm_up += tally.warm_up;
    sum->tally.masking += tally.masking;
    if (phase)
        sum->amount += sampling_amount(round_sampling(round), phase);
    else
        sum->least_due += least_due(check, expectation, round);
    if (phase && !sampling_is_exact(round_sampling(round))) {
        sum->wall_ns += phase_times_wall_ns(truth, phase);
        sum->tally.most = sampling_most_due(round_sampling(round), sum->wall_ns);
    }
    if (measure_counts_unplaced(check, round->settings))
        unplaced_add(&sum->unplaced, check, expectation, round);
}

static bool belongs_to_another_phase(const Stack *stack, const Check *check,
                                     const Expectation *expectation)
{
    for (guint i = 0; i < expectation->checks->len; i++) {
        const Check *other = expectation->checks->pdata[i];
        if (other->form == FORM_PHASE && g_strcmp0(other->phase.name, check->phase.name) != 0 &&
            pattern_matches(other->stack, stack))
            return true;
    }
    return false;
}

void measure_find_suspects(Suspects *suspects, const Check *check, const Expectation *expectation,
                           const Round *round, bool too_high, bool base_is_empty)
{
    g_autoptr(GPtrArray) stacks = round_narrow(round, round->stacks, check);
    for (guint i = 0; i < stacks->len; i++) {
        const Stack *stack = stacks->pdata[i];
        if (base_is_empty && check->of) {
            suspects_add_miss(suspects, stack, check->of,
                              belongs_to_another_phase(stack, check, expectation));
        } else if (!matches(check->of, stack) || matches(check->stack, stack) != too_high) {
            continue;
        } else if (too_high) {
            suspects_add_match(suspects, stack, check->stack,
                               check->share == 0 ? "this should not be here" : NULL);
        } else {
            suspects_add_miss(suspects, stack, check->stack,
                              check->phase.name &&
                                  belongs_to_another_phase(stack, check, expectation));
        }
    }
}
