// Making a baseline fit what a profiler did.
#include "harness/suite/baseline_file.h"
#include "harness/suite/suite.h"

#include <string.h>

// How a check fared over the repetitions of its case.
typedef struct {
    const char *case_id, *check;
    unsigned passes, failures, doubts, borderlines, unjudged;
    const CheckResult *witness; // the first that failed, or else that came near to it
} Fate;

static void add_to_fate(Fate *fate, const CaseResult *result, const CheckResult *check)
{
    bool has_count = check->result == RESULT_PASS || check->result == RESULT_FAIL ||
                     check->result == RESULT_INCONCLUSIVE || check->result == RESULT_SKIP;
    bool is_borderline = has_count && check->is_borderline;
    if (check->result == RESULT_FAIL ? fate->failures++ == 0 : is_borderline && !fate->witness)
        fate->witness = check;
    fate->passes += check->result == RESULT_PASS;
    fate->doubts += check->result == RESULT_INCONCLUSIVE && is_borderline;
    fate->borderlines += is_borderline;
    fate->unjudged += check->result == RESULT_UNSUPPORTED ||
                      (check->result == RESULT_SKIP && !case_result_is_cut_short(result));
}

// From "CASE CHECK" to a Fate.
static GHashTable *collect_fates(const GPtrArray *cases)
{
    GHashTable *fates = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < cases->len; i++) {
        const CaseResult *result = cases->pdata[i];
        for (guint j = 0; j < result->checks->len && result->result != RESULT_BROKEN; j++) {
            const CheckResult *check = result->checks->pdata[j];
            g_autofree char *key = g_strconcat(result->id, " ", check->name, NULL);
            Fate *fate = g_hash_table_lookup(fates, key);
            if (!fate) {
                fate = g_new(Fate, 1);
                *fate = (Fate){.case_id = result->id, .check = check->name};
                g_hash_table_insert(fates, g_steal_pointer(&key), fate);
            }
            add_to_fate(fate, result, check);
        }
    }
    return fates;
}

// It has ended in two ways, or has mostly been so near an edge that one day it will.
static bool is_racy(const Fate *fate)
{
    unsigned runs = fate->passes + fate->failures + fate->doubts + fate->unjudged;
    return fate->doubts > 0 || (fate->failures > 0 && fate->passes > 0) ||
           2 * fate->borderlines > runs;
}

static bool speaks_for_all_cases(const Fate *fate)
{
    return g_str_equal(fate->case_id, runtime_control(RUNTIME_NATIVE)) ||
           g_str_equal(fate->case_id, WHOLE_RUN_ID);
}

static void update_entry(Baseline *baseline, const Fate *fate)
{
    BaselineLine *line = baseline_entry(baseline, fate->case_id, fate->check);
    if (!line && (fate->failures > 0 || is_racy(fate))) {
        if (!speaks_for_all_cases(fate) && baseline_general_entry(baseline, fate->witness))
            return;
        baseline_set_entry(baseline, fate->case_id, fate->check, is_racy(fate),
                           fate->witness->message);
        baseline->added++;
    } else if (line && !line->flaky && is_racy(fate)) {
        baseline_set_entry(baseline, fate->case_id, fate->check, true, line->reason);
        baseline->made_flaky++;
    } else if (line && !line->flaky && fate->passes > 0) {
        baseline_remove_entry(baseline, line);
        baseline->removed++;
    }
}

static void update_record(Baseline *baseline, const Fate *fate)
{
    Record record = baseline_record(baseline, fate->case_id, fate->check);
    if (baseline_entry(baseline, fate->case_id, fate->check))
        record = RECORD_NONE;
    else if (fate->passes > 0 && fate->unjudged == 0)
        record = RECORD_PASSED;
    else if (fate->unjudged > 0 || record == RECORD_NONE)
        record = RECORD_UNJUDGED;
    baseline_set_record(baseline, fate->case_id, fate->check, record);
}

static bool exists(const Baseline *baseline, const char *case_id, const char *check)
{
    CheckOrigin origin = baseline->origins.of(case_id, check, baseline->origins.context);
    return origin != ORIGIN_NONE && origin != ORIGIN_RETIRED;
}

static void remove_what_is_gone(Baseline *baseline)
{
    for (guint i = baseline->lines->len; i-- > 0;) {
        BaselineLine *line = baseline->lines->pdata[i];
        if (line->check && !exists(baseline, line->case_id, line->check)) {
            baseline_remove_entry(baseline, line);
            baseline->removed++;
        }
    }
    GHashTableIter cases, checks;
    gpointer case_id, table, check;
    for (g_hash_table_iter_init(&cases, baseline->records);
         g_hash_table_iter_next(&cases, &case_id, &table);)
        for (g_hash_table_iter_init(&checks, table); g_hash_table_iter_next(&checks, &check, NULL);)
            if (!exists(baseline, case_id, check))
                g_hash_table_iter_remove(&checks);
}

void baseline_update(Baseline *baseline, const GPtrArray *cases)
{
    remove_what_is_gone(baseline);
    g_autoptr(GHashTable) fates = collect_fates(cases);
    g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(fates), (GCompareFunc)strcmp);
    for (const GList *key = keys; key; key = key->next)
        if (speaks_for_all_cases(g_hash_table_lookup(fates, key->data)))
            update_entry(baseline, g_hash_table_lookup(fates, key->data));
    for (const GList *key = keys; key; key = key->next) {
        update_entry(baseline, g_hash_table_lookup(fates, key->data));
        update_record(baseline, g_hash_table_lookup(fates, key->data));
    }
}
