#include "harness/model/result.h"

#include <math.h>
#include <string.h>

static const char *const result_names[RESULT_COUNT] = {
    [RESULT_PASS] = "pass",
    [RESULT_FAIL] = "fail",
    [RESULT_UNSUPPORTED] = "unsupported",
    [RESULT_SKIP] = "skip",
    [RESULT_INCONCLUSIVE] = "inconclusive",
    [RESULT_BROKEN] = "broken",
};

const char *result_name(Result result)
{
    return result_names[result];
}

bool result_from_name(const char *name, Result *result)
{
    for (Result i = 0; i < RESULT_COUNT; i++) {
        if (strcmp(name, result_names[i]) == 0) {
            *result = i;
            return true;
        }
    }
    return false;
}

NearStack *near_stack_copy(const NearStack *stack)
{
    NearStack *copy = g_memdup2(stack, sizeof *stack);
    copy->frames = g_strdupv(stack->frames);
    copy->note = g_strdup(stack->note);
    return copy;
}

static void near_stack_free(gpointer data)
{
    NearStack *stack = data;
    g_strfreev(stack->frames);
    g_free(stack->note);
    g_free(stack);
}

CheckResult *check_result_new(const char *name, CheckKind kind, Level level)
{
    CheckResult *check = g_new0(CheckResult, 1);
    check->name = g_strdup(name);
    check->kind = kind;
    check->level = level;
    check->result = RESULT_INCONCLUSIVE;
    check->observed = check->expected = check->base = NAN;
    check->listing.bound = (Bound){INFINITY, INFINITY};
    check->near_stacks = g_ptr_array_new_with_free_func(near_stack_free);
    return check;
}

bool case_result_is_cut_short(const CaseResult *result)
{
    for (guint i = 0; i < result->checks->len; i++) {
        const CheckResult *check = result->checks->pdata[i];
        if (check->result == RESULT_FAIL && check->kind == CHECK_KIND_SURVIVAL)
            return true;
    }
    return false;
}

bool case_result_excuses_skip(const CaseResult *result, const CheckResult *check)
{
    return check_kind_is_automatic(check->kind) || g_str_equal(result->id, WHOLE_RUN_ID) ||
           result->result == RESULT_BROKEN || result->deferred_to ||
           case_result_is_cut_short(result);
}

static void check_result_free(gpointer data)
{
    CheckResult *check = data;
    g_free(check->name);
    g_free(check->listing.reason);
    g_free(check->pool);
    g_free(check->cause);
    g_free(check->rule);
    g_free(check->needs);
    g_free(check->message);
    g_strfreev(check->functions);
    g_ptr_array_unref(check->near_stacks);
    g_free(check);
}

GPtrArray *check_results_new(void)
{
    return g_ptr_array_new_with_free_func(check_result_free);
}

CheckResult *check_results_find(const GPtrArray *checks, const char *name)
{
    for (guint i = 0; i < checks->len; i++)
        if (g_str_equal(((CheckResult *)checks->pdata[i])->name, name))
            return checks->pdata[i];
    return NULL;
}

CaseResult *case_result_of_whole_run(GPtrArray *checks)
{
    CaseResult *whole = case_result_new(WHOLE_RUN_ID);
    whole->title = g_strdup("The samples of all cases, counted together");
    g_ptr_array_unref(whole->checks);
    whole->checks = g_ptr_array_ref(checks);
    whole->result = RESULT_SKIP;
    for (guint i = 0; i < checks->len && whole->result != RESULT_FAIL; i++) {
        Result result = ((const CheckResult *)checks->pdata[i])->result;
        if (result == RESULT_PASS || result == RESULT_FAIL)
            whole->result = result;
    }
    return whole;
}

CaseResult *case_result_new(const char *id)
{
    CaseResult *result = g_new0(CaseResult, 1);
    result->id = g_strdup(id);
    result->result = RESULT_INCONCLUSIVE;
    result->repetition = 1;
    result->costs = (Costs){NULL, NAN, NAN, NAN, NAN, NAN};
    result->checks = check_results_new();
    result->counters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return result;
}

void case_result_free(CaseResult *result)
{
    if (!result)
        return;
    char *texts[] = {result->id,   result->title,   result->cause,  result->message, result->log,
                     result->mode, result->command, result->folder, result->folded};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_free(result->lacks);
    g_free(result->deferred_to);
    g_free(result->runtime);
    g_free(result->runtime_version);
    g_free(result->costs.scope);
    g_strfreev(result->sources);
    g_ptr_array_unref(result->checks);
    g_hash_table_unref(result->counters);
    g_free(result);
}

RunResult *run_result_new(void)
{
    RunResult *run = g_new0(RunResult, 1);
    run->shard = run->shards = 1;
    run->cases = g_ptr_array_new_with_free_func((GDestroyNotify)case_result_free);
    run->checks = check_results_new();
    run->problems = g_ptr_array_new_with_free_func(g_free);
    run->unclaimed = g_ptr_array_new_with_free_func(g_free);
    return run;
}

void run_result_free(RunResult *run)
{
    if (!run)
        return;
    char *texts[] = {run->flametest_version, run->started, run->profiler_name,
                     run->profiler_version,  run->kernel,  run->architecture,
                     run->processor,         run->compiler};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_ptr_array_unref(run->cases);
    g_ptr_array_unref(run->checks);
    g_ptr_array_unref(run->problems);
    g_ptr_array_unref(run->unclaimed);
    g_free(run);
}
