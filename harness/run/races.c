#include "harness/run/races.h"

#include "harness/model/listing.h"

// How often a case is run in all.
enum {
    RUNS_OF_NEWS = 3,
    RUNS_OF_A_DOUBT = 6,
};

// A slow case would hold the whole update up for a race of which there is no sign.
static const double most_seconds_without_news = 30;

// What the runs of one case have shown so far.
typedef struct {
    bool has_news, is_in_doubt, has_new_race, has_new_crash, has_known_crash;
    bool has_unseen_race; // a flaky entry is about it, and it has not departed yet
} History;

static bool is_crash(const CheckResult *check)
{
    return check->result == RESULT_FAIL && check->kind == CHECK_KIND_SURVIVAL;
}

static bool has_result(const GPtrArray *runs, const char *name, Result wanted)
{
    for (guint i = 0; i < runs->len; i++) {
        const CheckResult *check = check_results_find(((CaseResult *)runs->pdata[i])->checks, name);
        if (check && check->result == wanted)
            return true;
    }
    return false;
}

static bool has_departed_for(const GPtrArray *runs, const char *reason)
{
    for (guint i = 0; i < runs->len; i++) {
        const GPtrArray *checks = ((CaseResult *)runs->pdata[i])->checks;
        for (guint j = 0; j < checks->len; j++) {
            const CheckResult *check = checks->pdata[j];
            if (standing_of_check(check) == STANDING_KNOWN &&
                g_str_equal(check->listing.reason, reason))
                return true;
        }
    }
    return false;
}

static void add_to_history(History *history, const GPtrArray *runs, const CheckResult *check)
{
    bool is_news = !standing_is_expected(standing_of_check(check));
    bool is_flaky = check_is_flaky(check) && check->listing.results & RESULT_BIT(RESULT_FAIL);
    history->has_news |= is_news;
    history->is_in_doubt |=
        !is_flaky && (check->is_borderline || (is_news && check->result == RESULT_INCONCLUSIVE));
    history->has_new_race |= is_news && has_result(runs, check->name, RESULT_PASS) &&
                             has_result(runs, check->name, RESULT_FAIL);
    history->has_new_crash |= is_news && is_crash(check);
    history->has_known_crash |= !is_news && is_crash(check);
    history->has_unseen_race |= is_flaky && !has_departed_for(runs, check->listing.reason);
}

static unsigned runs_wanted(const Case *entry, const GPtrArray *results, bool has_done_harm)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    for (guint i = 0; i < results->len; i++)
        if (g_str_equal(((CaseResult *)results->pdata[i])->id, entry->id))
            g_ptr_array_add(runs, results->pdata[i]);
    History history = {0};
    double seconds = 0;
    for (guint i = 0; i < runs->len; i++) {
        const CaseResult *result = runs->pdata[i];
        seconds += result->running_seconds;
        for (guint j = 0; j < result->checks->len && result->result != RESULT_BROKEN; j++)
            add_to_history(&history, runs, result->checks->pdata[j]);
    }
    if (!history.has_news && seconds > most_seconds_without_news)
        return 1;
    // A profiler that has harmed nothing is unlikely to run inside its target, where the races are.
    bool is_racy = entry->expectation->is_racy && !history.has_known_crash;
    if (history.has_new_crash || history.has_new_race || history.has_unseen_race ||
        (is_racy && has_done_harm))
        return RUNS_OF_A_RACE;
    if (is_racy || history.is_in_doubt)
        return RUNS_OF_A_DOUBT;
    return history.has_news ? RUNS_OF_NEWS : 1;
}

static bool has_any_crash(const GPtrArray *results)
{
    for (guint i = 0; i < results->len; i++)
        if (case_result_is_cut_short(results->pdata[i]))
            return true;
    return false;
}

GPtrArray *races_look_for(Supervisor *supervisor, const RunSettings *settings, const Case *control,
                          const GPtrArray *cases, const RunResult *run, const RunListener *listener,
                          GError **error)
{
    // The search for a listed race ends at the step in which it shows.
    static const unsigned totals[] = {RUNS_OF_NEWS, RUNS_OF_A_DOUBT, RUNS_OF_A_RACE / 2,
                                      RUNS_OF_A_RACE};
    g_autoptr(GPtrArray) further = g_ptr_array_new_with_free_func((GDestroyNotify)case_result_free);
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_ptr_array_extend(all, run->cases, NULL, NULL);
    unsigned done = settings->repeat;
    for (size_t i = 0; i < G_N_ELEMENTS(totals) && !supervisor_interruption(supervisor); i++) {
        g_autoptr(GPtrArray) chosen = g_ptr_array_new();
        bool has_done_harm = has_any_crash(all);
        for (guint j = 0; j < cases->len && totals[i] > done; j++)
            if (runs_wanted(cases->pdata[j], all, has_done_harm) >= totals[i])
                g_ptr_array_add(chosen, cases->pdata[j]);
        if (chosen->len == 0)
            continue;
        RunSettings again = *settings;
        again.repeat = totals[i] - done;
        again.seed += done;
        again.out = NULL;
        done = totals[i];
        g_autoptr(RunResult) more =
            runner_run(supervisor, &again, control, chosen, listener, error);
        if (!more)
            return NULL;
        g_ptr_array_extend(all, more->cases, NULL, NULL);
        while (more->cases->len > 0)
            g_ptr_array_add(further, g_ptr_array_steal_index(more->cases, 0));
    }
    return g_steal_pointer(&further);
}
