#include "harness/baseline/mark.h"

#include "harness/baseline/claims.h"
#include "harness/baseline/names.h"

#include <string.h>

bool mark_is_unhosted(const CaseResult *result)
{
    for (guint i = 0; i < result->checks->len; i++)
        if (!(RESULT_BIT(((CheckResult *)result->checks->pdata[i])->result) & RESULTS_UNJUDGED))
            return false;
    return result->result == RESULT_SKIP && !g_str_equal(result->id, WHOLE_RUN_ID);
}

static bool is_newer(const Baseline *baseline, const CaseResult *result, const CheckResult *check)
{
    const Case *entry = baseline_find_case(baseline, result->id);
    // Of a user's own case, only the checks that every case gets are ours.
    const char *id = entry && !entry->is_bundled ? ANY : result->id;
    unsigned revision = baseline_revision_of(baseline, id, check->name);
    if (revision && baseline->is_for_default_builds)
        revision = MAX(revision, revisions_find_default(baseline->revisions, id));
    return revision > baseline->content->revision;
}

Listing mark_by_default(const Baseline *baseline, const CaseResult *result,
                        const CheckResult *check)
{
    const Case *entry = baseline_find_case(baseline, result->id);
    Listing listing = {RESULT_BIT(RESULT_PASS), NO_BOUND,
                       .is_new = is_newer(baseline, result, check)};
    if (!entry || !claims_cover_check(baseline->content->claims, entry, check))
        listing.results |= RESULTS_UNJUDGED;
    if (case_result_excuses_skip(result, check))
        listing.results |= RESULT_BIT(RESULT_SKIP);
    return listing;
}

// The reason is borrowed.
static Listing listing_under(const Baseline *baseline, const CaseResult *result,
                             const CheckResult *check, const Entry *entry)
{
    Listing listing = mark_by_default(baseline, result, check);
    if (!entry)
        return listing;
    unsigned results = entry->results | (listing.results & RESULTS_UNJUDGED);
    // A failure is no better than no verdict, and a machine that hosts more is no news.
    if (!entry_is_flaky(entry) && results & RESULT_BIT(RESULT_FAIL))
        results |= RESULTS_UNJUDGED;
    if (!entry->check)
        results |= RESULT_BIT(RESULT_PASS);
    return (Listing){results, entry->bound, (char *)entry->reason, false};
}

bool mark_is_allowed(const Baseline *baseline, const CaseResult *result, const CheckResult *check,
                     const Entry *entry)
{
    CheckResult trial = *check;
    trial.listing = listing_under(baseline, result, check, entry);
    return standing_is_expected(standing_of_check(&trial));
}

Entry *mark_find_entry(const Baseline *baseline, const CaseResult *result, const CheckResult *check)
{
    g_autoptr(GPtrArray) entries =
        baseline_find_entries(baseline, result->id, mark_is_unhosted(result) ? NULL : check->name);
    if (entries->len == 0)
        return NULL;
    Entry *first = entries->pdata[0];
    // What is listed does not count for the whole run, which would leave that with nothing.
    if (entry_is_glob(first->case_id) && (entry_is_flaky(first) || check->result != RESULT_PASS) &&
        mark_is_allowed(baseline, result, check, NULL))
        return NULL;
    for (guint i = 0; i < entries->len && check->result != RESULT_PASS; i++) {
        Entry *entry = entries->pdata[i];
        // A bound is not undone by a vaguer entry that has none.
        if ((bound_is_set(entry->bound) || !bound_is_set(first->bound)) &&
            mark_is_allowed(baseline, result, check, entry))
            return entry;
    }
    return first;
}

// A build of the default build's version runs only where that one does not, as in another shard.
// So an update has seldom seen it, and what excuses the default build excuses it too.
static const Entry *find_excuse_of_default(const Baseline *baseline, const CaseResult *result,
                                           const CheckResult *check)
{
    const Case *subject = baseline_find_case(baseline, result->id);
    if (!subject || !subject->is_plain_version || !result->runtime_version ||
        g_strcmp0(result->runtime_version,
                  g_hash_table_lookup(baseline->facts, subject->expectation->runtime->name)) != 0)
        return NULL;
    g_autofree char *id = g_strndup(result->id, strcspn(result->id, ":"));
    CaseResult as_default = *result;
    as_default.id = id;
    const Entry *entry = mark_find_entry(baseline, &as_default, check);
    return mark_is_allowed(baseline, result, check, entry) ? entry : NULL;
}

static void mark_check(const Baseline *baseline, const CaseResult *result, CheckResult *check)
{
    const Entry *entry = mark_find_entry(baseline, result, check), *excuse;
    if (check->result != RESULT_PASS && !(entry && g_str_equal(entry->case_id, result->id)) &&
        !mark_is_allowed(baseline, result, check, entry) &&
        (excuse = find_excuse_of_default(baseline, result, check)))
        entry = excuse;
    Listing listing = listing_under(baseline, result, check, entry);
    listing_set(&check->listing, &listing);
}

void baseline_mark_case(Baseline *baseline, CaseResult *result)
{
    const Case *entry = baseline_find_case(baseline, result->id);
    if (result->runtime_version)
        g_hash_table_insert(baseline->versions, g_strdup(result->id),
                            g_strdup(result->runtime_version));
    if (entry && entry == entry->control)
        baseline_set_fact(baseline, entry->expectation->runtime->name, result->runtime_version);
    for (guint i = 0; i < result->checks->len; i++)
        mark_check(baseline, result, result->checks->pdata[i]);
}

static void find_problems(const Baseline *baseline, GPtrArray *problems)
{
    for (guint i = 0; i < baseline->content->problems->len; i++)
        g_ptr_array_add(problems, g_strdup(baseline->content->problems->pdata[i]));
    g_autoptr(GPtrArray) entries = content_entries(baseline->content);
    for (guint i = 0; i < entries->len && problems->len < MOST_PROBLEMS; i++) {
        char *problem = names_find_problem(baseline, entries->pdata[i]);
        if (problem)
            g_ptr_array_add(problems, problem);
    }
}

void baseline_mark_run(Baseline *baseline, RunResult *run, Extent extent, unsigned runtimes)
{
    g_autoptr(CaseResult) whole = case_result_of_whole_run(run->checks);
    for (guint i = 0; i < run->checks->len; i++) {
        CheckResult *pooled = run->checks->pdata[i];
        bool is_of_new_checks = pooled->listing.is_new;
        mark_check(baseline, whole, pooled);
        pooled->listing.is_new |= is_of_new_checks && !pooled->listing.reason;
        if (extent != EXTENT_ALL_CASES)
            pooled->listing.results |= RESULT_BIT(RESULT_PASS);
    }
    find_problems(baseline, run->problems);
    for (const Runtime *runtime = runtime_list(); runtime->name; runtime++)
        if (extent != EXTENT_SOME_CASES && !(runtimes & runtime->bit) &&
            g_hash_table_contains(baseline->content->claims, runtime->name))
            g_ptr_array_add(run->problems,
                            g_strdup_printf("%s claims the runtime %s, and the profiler no longer "
                                            "does. If that is meant, run with --update-baseline",
                                            baseline->path, runtime->name));
}

bool baseline_lists(const Baseline *baseline, const char *case_id, const char *check)
{
    g_autoptr(GPtrArray) entries = baseline_find_entries(baseline, case_id, check);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = entries->pdata[i];
        if (entry->results & RESULT_BIT(RESULT_FAIL) && !g_str_equal(entry->case_id, ANY))
            return true;
    }
    return false;
}

bool baseline_allows(const Baseline *baseline, const char *case_id, const char *check,
                     const CheckResult *count)
{
    g_autoptr(GPtrArray) entries = baseline_find_entries(baseline, case_id, check);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = entries->pdata[i];
        if (entry->results & RESULT_BIT(RESULT_FAIL) && !entry_is_glob(entry->check) &&
            !check_exceeds(count, entry->bound))
            return true;
    }
    return false;
}
