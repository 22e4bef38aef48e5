#include "harness/judge/unplaced.h"

#include "harness/judge/phase_times.h"
#include "harness/judge/warm_up.h"

#include <math.h>

// Time outside the phases may have given no samples at all, so it could hide a loss. A check
// passes only if more than this share would match even then.
static const double least_share_whatever_explained = 2.0 / 3;

static bool is_judged_phase_check(const Check *check, const Round *round)
{
    return check->form == FORM_PHASE &&
           !(check->needs & (round->settings->lacks | round->format_lacks));
}

static bool is_checked(const char *phase, const Expectation *expectation, const Round *round)
{
    for (guint i = 0; i < expectation->checks->len; i++) {
        const Check *check = expectation->checks->pdata[i];
        if (is_judged_phase_check(check, round) && g_str_equal(check->phase.name, phase))
            return true;
    }
    return false;
}

static bool is_placed(const Stack *stack, const Check *check, const Expectation *expectation)
{
    for (guint i = 0; i < expectation->checks->len; i++) {
        const Check *other = expectation->checks->pdata[i];
        if (other->form == FORM_PHASE &&
            (other == check || !g_str_equal(other->phase.name, check->phase.name)) &&
            pattern_matches(other->stack, stack))
            return true;
    }
    return false;
}

// NULL if it has no name.
static const char *leaf_of(const Stack *stack)
{
    for (uint32_t i = stack->depth; i-- > 0;)
        if (!(stack->frames[i]->flags & FRAME_KERNEL))
            return stack->frames[i]->flags & FRAME_ERROR ? NULL : stack->frames[i]->function;
    return NULL;
}

// A set of names. A profile stores each name once.
static GHashTable *functions_of_phase(const Check *check, const Round *round)
{
    GHashTable *functions = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < round->stacks->len; i++) {
        const Stack *stack = round->stacks->pdata[i];
        uint32_t depth = pattern_matches(check->stack, stack) ? stack->depth : 0;
        while (depth-- > 0)
            g_hash_table_add(functions, (gpointer)stack->frames[depth]->function);
    }
    return functions;
}

static void count_samples(Unplaced *sum, const Check *check, const Expectation *expectation,
                          const Round *round)
{
    g_autoptr(GHashTable) functions = functions_of_phase(check, round);
    for (guint i = 0; i < round->stacks->len; i++) {
        const Stack *stack = round->stacks->pdata[i];
        if (is_placed(stack, check, expectation))
            continue;
        const char *leaf = leaf_of(stack);
        sum->samples += stack->count;
        sum->related += !leaf || g_hash_table_contains(functions, leaf) ? stack->count : 0;
    }
}

void unplaced_add(Unplaced *sum, const Check *check, const Expectation *expectation,
                  const Round *round)
{
    const Truth *truth = round->evidence->truth;
    double cpu_ns = 0, wall_ns = 0, outside_ns = phase_times_outside_ns(truth);
    for (guint i = 0; i < truth->phases->len; i++) {
        const TruthPhase *phase = &g_array_index(truth->phases, TruthPhase, i);
        bool counts = is_checked(phase->name, expectation, round);
        cpu_ns += counts ? (double)phase->cpu_ns : 0;
        *(counts ? &wall_ns : &outside_ns) += phase_times_wall_ns(truth, phase);
    }
    const TruthPhase *own = truth_phase(truth, check->phase.name);
    double own_wall_ns = phase_times_wall_ns(truth, own);
    double part = cpu_ns > 0 ? fmin((double)own->cpu_ns / cpu_ns, own_wall_ns / wall_ns) : 0;
    double explained =
        sampling_most_due(round_sampling(round), outside_ns) + warm_up_unrecognised(round);

    count_samples(sum, check, expectation, round);
    sum->explained += explained;
    sum->own_part += part * fmax(round->samples - explained, 0);
    sum->own_part_of_all += part * round->samples;
    sum->due_by_wall += own_wall_ns / sampling_planned_period(round_sampling(round));
}

// A phase that has its part of the samples is not blamed for those that another has lost.
static double taken(double matching, double unplaced, double own_part)
{
    return matching + fmax(fmin(unplaced, own_part - matching), 0);
}

double unplaced_taken(const Unplaced *unplaced, double matching)
{
    return taken(matching, unplaced->samples - unplaced->explained, unplaced->own_part);
}

static Weight weigh_among(const Unplaced *unplaced, double samples, double matching, Risks risks)
{
    Bands bands = bands_of_phase(&(Tally){0});
    bands.right_high = bands.wrong_high = INFINITY;
    bands.is_share = true;
    Tally fewest = {matching,
                    .base = taken(matching, samples - unplaced->explained, unplaced->own_part)};
    Tally most = {matching, .base = taken(matching, samples, unplaced->own_part_of_all)};
    Weight weight = statistics_weigh(&fewest, &bands, risks);
    // A longer round leaves less of the time outside the phases.
    if (weight == WEIGHT_BETWEEN && statistics_weigh(&most, &bands, risks) == WEIGHT_TOO_LOW)
        return WEIGHT_UNDECIDED;
    bool may_hide_a_loss = chance_at_least(matching, least_share_whatever_explained * most.base,
                                           most.base) > risks.false_pass;
    return weight == WEIGHT_RIGHT && may_hide_a_loss ? WEIGHT_UNDECIDED : weight;
}

// A phase that has samples for all its elapsed time can have lost none. Unrelated samples are then
// of other threads, which a profiler on the wall clock may sample while they sleep.
Weight unplaced_weigh(const Unplaced *unplaced, double matching, Risks risks)
{
    Tally by_wall = {matching, unplaced->due_by_wall, .most = INFINITY};
    Bands bands = bands_of_phase(&by_wall);
    Weight fullness = statistics_weigh(&by_wall, &bands, risks);
    Weight among_all = weigh_among(unplaced, unplaced->samples, matching, risks);
    if (among_all == WEIGHT_RIGHT || (fullness != WEIGHT_RIGHT && fullness != WEIGHT_UNDECIDED))
        return among_all;
    Weight among_related = weigh_among(unplaced, unplaced->related, matching, risks);
    return fullness == WEIGHT_RIGHT || among_related == WEIGHT_TOO_LOW ? among_related
                                                                       : WEIGHT_UNDECIDED;
}
