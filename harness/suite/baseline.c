// What a baseline makes of a result.
#include "harness/suite/baseline_file.h"
#include "harness/suite/suite.h"

static CheckOrigin origin_of(const Baseline *baseline, const char *case_id, const char *check)
{
    return baseline->origins.of(case_id, check, baseline->origins.context);
}

bool baseline_lists(const Baseline *baseline, const char *case_id, const char *check)
{
    return baseline_entry(baseline, case_id, check) != NULL;
}

const BaselineLine *baseline_general_entry(const Baseline *baseline, const CheckResult *check)
{
    if (!check_result_is_automatic(check))
        return NULL;
    const BaselineLine *line = baseline_entry(baseline, WHOLE_RUN_ID, check->name);
    return line ? line : baseline_entry(baseline, runtime_control(RUNTIME_NATIVE), check->name);
}

static bool has_lost_its_verdict(const CaseResult *result, const CheckResult *check)
{
    // A library's own memory and descriptors are those of its helpers, which may be too brief to
    // see.
    if ((g_str_equal(check->name, "cost/descriptors") || g_str_equal(check->name, "cost/memory")) &&
        g_strcmp0(result->costs.scope, COST_SCOPE_LIBRARY) == 0)
        return false;
    return check->result == RESULT_UNSUPPORTED ||
           (check->result == RESULT_SKIP && !case_result_excuses_skip(result, check));
}

static void apply_to_check(const Baseline *baseline, const CaseResult *result, CheckResult *check)
{
    const BaselineLine *own = baseline_entry(baseline, result->id, check->name);
    const BaselineLine *line =
        own || check->result != RESULT_FAIL ? own : baseline_general_entry(baseline, check);
    Record record = baseline_record(baseline, result->id, check->name);
    bool is_recent = origin_of(baseline, result->id, check->name) == ORIGIN_RECENT;
    // An entry from before the check was changed says nothing of how it should end now.
    bool is_outdated = is_recent && !g_hash_table_contains(baseline->records, result->id);

    check->known = line != NULL;
    check->flaky = line && (line->flaky || is_outdated);
    g_free(check->known_reason);
    check->known_reason = line ? g_strdup(line->reason) : NULL;
    check->is_new = !line && (check->is_new || (is_recent && record == RECORD_NONE));
    check->is_lost = !line && record == RECORD_PASSED && has_lost_its_verdict(result, check);
}

void baseline_apply(const Baseline *baseline, CaseResult *result)
{
    bool is_whole_run = g_str_equal(result->id, WHOLE_RUN_ID);
    for (guint i = 0; i < result->checks->len; i++) {
        CheckResult *check = result->checks->pdata[i];
        // A finding is also new if it was made of new checks.
        check->is_new &= is_whole_run;
        apply_to_check(baseline, result, check);
    }
}

void baseline_find_stale(const Baseline *baseline, GPtrArray *problems)
{
    for (guint i = 0; i < baseline->lines->len; i++) {
        const BaselineLine *line = baseline->lines->pdata[i];
        if (line->check && origin_of(baseline, line->case_id, line->check) == ORIGIN_NONE)
            g_ptr_array_add(problems,
                            g_strdup_printf("%s:%zu: there is no check %s in a case %s; remove "
                                            "the line, or run with --update-baseline",
                                            baseline->path, line->number, line->check,
                                            line->case_id));
    }
}
