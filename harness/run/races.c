#include "harness/run/races.h"

// How often a case is run in all. A fault that shows in one run of five escapes 20 runs once in 90.
enum {
    RUNS_OF_A_PLAIN_FAILURE = 3,
    RUNS_OF_A_DOUBT = 6,
    RUNS_OF_A_RACE = 20,
};

static bool is_survival_failure(const CheckResult *check)
{
    return check->result == RESULT_FAIL && check_result_is_survival(check);
}

static bool is_in_doubt(const CheckResult *check)
{
    return check->is_borderline || check->result == RESULT_INCONCLUSIVE;
}

static bool fails_or_used_to(const CheckResult *check)
{
    return check->result == RESULT_FAIL || (check->known && check->result == RESULT_PASS);
}

// In the results of this case, or of all if `id` is NULL. What is listed as flaky is settled.
static bool any_check(const RunResult *run, const char *id, bool (*test)(const CheckResult *check))
{
    for (guint i = 0; i < run->cases->len; i++) {
        const CaseResult *result = run->cases->pdata[i];
        for (guint j = 0; (!id || g_str_equal(result->id, id)) && j < result->checks->len; j++) {
            const CheckResult *check = result->checks->pdata[j];
            if (test(check) && !(id && check->flaky))
                return true;
        }
    }
    return false;
}

static unsigned runs_wanted(const Case *entry, const RunResult *run)
{
    // A profiler that has harmed nothing is unlikely to run inside its target, where the races are.
    bool is_racy = entry->expectation->is_racy;
    if ((is_racy && any_check(run, NULL, is_survival_failure)) ||
        any_check(run, entry->id, is_survival_failure))
        return RUNS_OF_A_RACE;
    if (is_racy || any_check(run, entry->id, is_in_doubt))
        return RUNS_OF_A_DOUBT;
    return any_check(run, entry->id, fails_or_used_to) ? RUNS_OF_A_PLAIN_FAILURE : 1;
}

static bool has_run_beyond_control(const RunResult *run)
{
    return run->cases->len > 0 && ((CaseResult *)run->cases->pdata[0])->result != RESULT_BROKEN;
}

GPtrArray *races_look_for(Supervisor *supervisor, const RunSettings *settings, const Case *control,
                          const GPtrArray *cases, const RunResult *run, const RunListener *listener,
                          GError **error)
{
    static const unsigned counts[] = {RUNS_OF_A_PLAIN_FAILURE, RUNS_OF_A_DOUBT, RUNS_OF_A_RACE};
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)case_result_free);
    for (size_t i = 0; i < G_N_ELEMENTS(counts) && has_run_beyond_control(run); i++) {
        g_autoptr(GPtrArray) chosen = g_ptr_array_new();
        for (guint j = 0; j < cases->len; j++)
            if (runs_wanted(cases->pdata[j], run) == counts[i])
                g_ptr_array_add(chosen, cases->pdata[j]);
        if (chosen->len == 0 || counts[i] <= settings->repeat ||
            supervisor_interruption(supervisor))
            continue;
        RunSettings further = *settings;
        further.repeat = counts[i] - settings->repeat;
        further.seed += settings->repeat;
        further.out = NULL;
        g_autoptr(RunResult) again =
            runner_run(supervisor, &further, control, chosen, listener, error);
        if (!again)
            return NULL;
        while (again->cases->len > 0)
            g_ptr_array_add(results, g_ptr_array_steal_index(again->cases, 0));
    }
    return g_steal_pointer(&results);
}
