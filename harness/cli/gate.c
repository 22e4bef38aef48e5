#include "harness/cli/gate.h"

#include "harness/judge/findings.h"
#include "harness/judge/judge.h"
#include "harness/suite/first_release.h"

#include <string.h>

struct Gate {
    GHashTable *cases; // from an id to its Case
    FirstRelease *first_release;
    Baseline *baseline;
};

static CheckOrigin origin_of(const char *case_id, const char *check, void *context)
{
    const Gate *gate = context;
    if (g_str_equal(case_id, WHOLE_RUN_ID))
        return findings_has(check) ? ORIGIN_RECENT : ORIGIN_NONE;
    const Case *entry = g_hash_table_lookup(gate->cases, case_id);
    Released released = first_release_find(gate->first_release, case_id, check);
    if (entry && judge_has_automatic_check(check))
        return ORIGIN_RECENT;
    if (!entry || !expectation_has_check(entry->expectation, check))
        return released == RELEASED_NOT ? ORIGIN_NONE : ORIGIN_RETIRED;
    return !entry->is_bundled || released == RELEASED_AS_IT_IS ? ORIGIN_SETTLED : ORIGIN_RECENT;
}

static char *find_file(const char *name_or_path, bool may_be_missing, GError **error)
{
    g_autofree char *bundled = adapter_bundled_path(name_or_path, ".baseline");
    g_autofree char *adapter = adapter_bundled_path(name_or_path, ".yaml");
    bool is_name = !strchr(name_or_path, '/') && !g_file_test(name_or_path, G_FILE_TEST_EXISTS);
    if (is_name && g_file_test(bundled, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&bundled);
    if (is_name && !may_be_missing && g_file_test(adapter, G_FILE_TEST_EXISTS)) {
        error_input(error, "%s has no known failures, and so no baseline: leave --baseline out",
                    name_or_path);
        return NULL;
    }
    return g_strdup(name_or_path);
}

Gate *gate_open(const char *name_or_path, bool may_be_missing, const Suite *suite, GError **error)
{
    Gate *gate = g_new0(Gate, 1);
    gate->cases = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < suite->cases->len; i++)
        g_hash_table_insert(gate->cases, ((Case *)suite->cases->pdata[i])->id,
                            suite->cases->pdata[i]);
    g_autofree char *path = find_file(name_or_path, may_be_missing, error);
    if (path && (gate->first_release = first_release_load(error)) &&
        (gate->baseline = baseline_load(path, may_be_missing, (Origins){origin_of, gate}, error)))
        return gate;
    gate_free(gate);
    return NULL;
}

void gate_free(Gate *gate)
{
    if (!gate)
        return;
    baseline_free(gate->baseline);
    first_release_free(gate->first_release);
    g_hash_table_unref(gate->cases);
    g_free(gate);
}

const Baseline *gate_baseline(const Gate *gate)
{
    return gate->baseline;
}

void gate_mark_case(const Gate *gate, CaseResult *result)
{
    baseline_apply(gate->baseline, result);
}

void gate_mark_run(const Gate *gate, RunResult *run, bool has_every_case)
{
    g_autoptr(CaseResult) whole = case_result_of_findings(run->findings);
    baseline_apply(gate->baseline, whole);
    for (guint i = 0; i < run->findings->len && !has_every_case; i++) {
        CheckResult *finding = run->findings->pdata[i];
        finding->flaky = finding->known;
    }
    baseline_find_stale(gate->baseline, run->problems);
}

// The findings leave known failures out, so they can only be made once those are listed.
static void update_findings(Gate *gate, RunResult *run, bool has_every_case)
{
    for (guint i = 0; i < run->cases->len; i++)
        baseline_apply(gate->baseline, run->cases->pdata[i]);
    findings_fill(run);
    g_autoptr(CaseResult) whole = case_result_of_findings(run->findings);
    baseline_apply(gate->baseline, whole);
    g_autoptr(GPtrArray) telling = g_ptr_array_new();
    for (guint i = 0; i < run->findings->len; i++) {
        CheckResult *finding = run->findings->pdata[i];
        // That some of the cases pass does not show that a fault is gone.
        if (has_every_case || !finding->known)
            g_ptr_array_add(telling, finding);
    }
    g_autoptr(CaseResult) update = case_result_of_findings(telling);
    g_autoptr(GPtrArray) updates = g_ptr_array_new();
    g_ptr_array_add(updates, update);
    baseline_update(gate->baseline, updates);
    findings_fill(run);
}

char *gate_update(Gate *gate, RunResult *run, const GPtrArray *further_cases, bool has_every_case,
                  GError **error)
{
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    g_ptr_array_extend(cases, run->cases, NULL, NULL);
    g_ptr_array_extend(cases, (GPtrArray *)further_cases, NULL, NULL);
    baseline_update(gate->baseline, cases);
    update_findings(gate, run, has_every_case);
    return baseline_save(gate->baseline, error);
}
