#include "harness/judge/whole_run.h"

#include "harness/judge/aspects.h"
#include "harness/judge/statistics.h"

#include <math.h>

enum {
    CASES_NAMED = 3,
};

// Samples outside any phase can match its stack, so there is more room above than below.
static const Bands due_bands = {0.95, 0.99, 1.05, 1.15, false};
static const Bands stray_bands = {-INFINITY, -INFINITY, 0.01, 0.03, true};

typedef struct {
    const char *name, *rule, *cause;
    CheckKind kind;
    const Bands *bands;
} Pool;

static const Pool pools_of_checks[] = {
    {CHECK_SAMPLES_DUE, "over all phases of the run, the samples account for the CPU time",
     "The profiler drops a small part of its samples, or its clock is a little off. Look for a "
     "full buffer, a sample that is dropped when unwinding fails, and a period that is rounded.",
     CHECK_KIND_POOLED, &due_bands},
    {CHECK_STRAY_STACKS, "over all cases, the stacks of a function match its pattern",
     "A fault that hits a small part of the stacks, such as a race with the sampled thread, or a "
     "wrong unwind rule for a few instructions of every function.",
     CHECK_KIND_POOLED, &stray_bands},
};

typedef struct {
    const CaseResult *result;
    const CheckResult *check;
    double off; // how many samples too few, too many or faulty
} Part;

// A check that failed, or that the baseline lists, has told its own story.
static GArray *collect_parts(const GPtrArray *cases, const Pool *pool, bool is_new)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Part));
    for (guint i = 0; i < cases->len; i++) {
        const CaseResult *result = cases->pdata[i];
        for (guint j = 0; j < result->checks->len; j++) {
            const CheckResult *check = result->checks->pdata[j];
            Part part = {result, check, fabs(check->observed - check->expected)};
            if (g_strcmp0(check->pool, pool->name) == 0 && check->base > 0 && !isnan(part.off) &&
                check->result != RESULT_FAIL && check->result != RESULT_BROKEN &&
                !check->listing.reason && check->listing.is_new == is_new)
                g_array_append_val(parts, part);
        }
    }
    return parts;
}

static gint furthest_off_first(gconstpointer left, gconstpointer right)
{
    double a = ((const Part *)left)->off, b = ((const Part *)right)->off;
    return (a < b) - (a > b);
}

// So many samples can rule out a right profiler for a shortfall that matters to nobody. A count
// therefore fails only if it is also nearer to the wrong edge than to the right one.
static Result weigh(const Tally *tally, const Bands *bands, Risks risks)
{
    double base = tally->base, trials = bands->is_share ? base : INFINITY;
    double count = fmin(tally->observed, trials), ratio = count / base;
    if ((ratio < (bands->wrong_low + bands->right_low) / 2 &&
         chance_at_most(count, bands->right_low * base, trials) <= risks.false_fail) ||
        (ratio > (bands->wrong_high + bands->right_high) / 2 &&
         chance_at_least(count, bands->right_high * base, trials) <= risks.false_fail))
        return RESULT_FAIL;
    bool may_be_wrong =
        (isfinite(bands->wrong_low) &&
         chance_at_least(count, bands->wrong_low * base, trials) > risks.false_pass) ||
        chance_at_most(count, bands->wrong_high * base, trials) > risks.false_pass;
    return may_be_wrong ? RESULT_SKIP : RESULT_PASS;
}

static char *describe(const Tally *tally, const Bands *bands, GArray *parts, Result result)
{
    GString *text = g_string_new(NULL);
    double percent = round(1000 * tally->observed / tally->base) / 10;
    g_string_printf(text,
                    bands->is_share ? "%.0f of %.0f samples are faulty, in %u check%s: %g%%"
                                    : "%.0f samples where %.0f were due, in %u phase%s: %g%%",
                    tally->observed, tally->base, parts->len, parts->len == 1 ? "" : "s", percent);
    if (result == RESULT_SKIP)
        g_string_append(text, ". That is too few samples to tell right from clearly wrong");
    if (result != RESULT_FAIL)
        return g_string_free(text, FALSE);
    if (bands->is_share)
        g_string_append_printf(text, "; up to %g%% is right", 100 * bands->right_high);
    else
        g_string_append_printf(text, "; %g%% to %g%% is right", 100 * bands->right_low,
                               100 * bands->right_high);
    for (guint i = 0; i < MIN(parts->len, CASES_NAMED); i++) {
        const Part *part = &g_array_index(parts, Part, i);
        g_string_append_printf(text, "%s%s (%.0f of %.0f)",
                               i ? ", " : ". Furthest off: ", part->result->id, part->off,
                               part->check->base);
    }
    return g_string_free(text, FALSE);
}

static void copy_stacks(CheckResult *pooled, GArray *parts)
{
    for (guint i = 0; i < parts->len && pooled->near_stacks->len < CASES_NAMED; i++) {
        const GPtrArray *stacks = g_array_index(parts, Part, i).check->near_stacks;
        if (stacks->len > 0)
            g_ptr_array_add(pooled->near_stacks, near_stack_copy(stacks->pdata[0]));
    }
}

static void excuse_stalls(CheckResult *pooled, const Bands *bands, Risks risks)
{
    // The right band leaves room for the little that every virtual machine loses.
    double reach = fmax(pooled->stalled - (1 - due_bands.right_low) * pooled->base, 0);
    Tally at_best = {.base = pooled->base};
    at_best.observed = CLAMP(pooled->base, pooled->observed - reach, pooled->observed + reach);
    if (pooled->result != RESULT_FAIL || weigh(&at_best, bands, risks) == RESULT_FAIL)
        return;
    pooled->result = RESULT_SKIP;
    g_autofree char *seen = pooled->message;
    pooled->message = g_strdup_printf("%s. But the machine stalled, which can explain %.0f samples",
                                      seen, pooled->stalled);
}

static CheckResult *judge_parts(const Pool *pool, GArray *parts, Risks risks)
{
    Tally tally = {0};
    double stalled = 0;
    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        tally.observed += pool->bands->is_share ? part->off : part->check->observed;
        tally.base += part->check->base;
        stalled += part->check->stalled;
    }
    g_array_sort(parts, furthest_off_first);
    CheckResult *pooled = check_result_new(pool->name, pool->kind, LEVEL_MUST);
    pooled->result = weigh(&tally, pool->bands, risks);
    pooled->is_borderline = statistics_is_borderline(&tally, pool->bands);
    pooled->is_share = pool->bands->is_share;
    pooled->stalled = stalled;
    pooled->observed = tally.observed;
    pooled->expected = pool->bands->is_share ? 0 : tally.base;
    pooled->base = tally.base;
    pooled->rule = g_strdup(pool->rule);
    pooled->message = describe(&tally, pool->bands, parts, pooled->result);
    excuse_stalls(pooled, pool->bands, risks);
    if (pooled->result == RESULT_FAIL) {
        pooled->cause = g_strdup(pool->cause);
        copy_stacks(pooled, parts);
    }
    return pooled;
}

static GArray *list_pools(void)
{
    GArray *pools = g_array_new(FALSE, FALSE, sizeof(Pool));
    g_array_append_vals(pools, pools_of_checks, G_N_ELEMENTS(pools_of_checks));
    for (const Aspect *const *aspect = aspects; *aspect; aspect++) {
        Pool pool = {(*aspect)->name, (*aspect)->rule, (*aspect)->cause, CHECK_KIND_ASPECT,
                     &stray_bands};
        g_array_append_val(pools, pool);
    }
    return pools;
}

GPtrArray *whole_run_judge(const GPtrArray *cases)
{
    GPtrArray *checks = check_results_new();
    g_autoptr(GArray) pools = list_pools();
    for (guint i = 0; i < pools->len; i++) {
        const Pool *pool = &g_array_index(pools, Pool, i);
        // Checks that are newer than the baseline must not fail a check of the run that is not.
        g_autoptr(GArray) older = collect_parts(cases, pool, false);
        g_autoptr(GArray) newer = collect_parts(cases, pool, true);
        if (older->len + newer->len == 0)
            continue;
        // A loss is the hardest to see, so it gets half of the budget.
        Risks risks = risks_of_run(pool->bands == &due_bands ? 2 : 2 * (pools->len - 1));
        CheckResult *pooled = judge_parts(pool, older->len ? older : newer, risks);
        pooled->listing.is_new = older->len == 0;
        g_ptr_array_add(checks, pooled);
    }
    return checks;
}

void whole_run_fill(RunResult *run)
{
    g_ptr_array_unref(run->checks);
    run->checks = whole_run_judge(run->cases);
}
