#include "harness/report/changes.h"

#include "harness/model/listing.h"
#include "harness/model/runtime.h"
#include "harness/report/cost_changes.h"
#include "harness/report/runtime_versions.h"
#include "harness/report/worsening.h"

#include <string.h>

enum {
    MOST_ITEMS_NAMED = 6,
};

static const char *const headings[CHANGE_KIND_COUNT] = {
    [CHANGE_REGRESSED] = "Regressed",
    [CHANGE_LOST_SUPPORT] = "Passed before, and are now unsupported or skipped",
    [CHANGE_LOST_VERDICT] = "Passed before, and now have no verdict",
    [CHANGE_REMOVED] = "Judged before, and not in the newer run",
    [CHANGE_FAILS_UNCOMPARED] = "Fail, and the older run has no verdict to compare",
    [CHANGE_FIXED] = "Fixed",
    [CHANGE_APPEARED_FAILING] = "Judged for the first time, and fail",
    [CHANGE_APPEARED] = "Judged for the first time, and pass",
    [CHANGE_FLAKY] = "Ended otherwise, but are listed as flaky",
    [CHANGE_VERSION] = "Ran on another version of the runtime",
    [CHANGE_COST] = "Costs that moved beyond their noise",
};

const char *change_heading(ChangeKind kind)
{
    return headings[kind];
}

// ---- One check in one column

// Among repetitions, a later one stands for the earlier ones.
typedef enum {
    STATE_ABSENT,
    STATE_SKIPPED_IN_PASSING, // for want of samples, or because another check failed
    STATE_NO_VERDICT,
    STATE_NOT_JUDGED,
    STATE_PASSED,
    STATE_FAILED,
} State;

typedef struct {
    State state;
    const CheckResult *check; // the one that has this state
    bool is_flaky, is_broken;
} Outcome;

static State state_of(const CaseResult *result, const CheckResult *check)
{
    switch (check->result) {
    case RESULT_PASS:
        return STATE_PASSED;
    case RESULT_FAIL:
        return STATE_FAILED;
    case RESULT_UNSUPPORTED:
        return STATE_NOT_JUDGED;
    case RESULT_SKIP:
        if (result->result == RESULT_BROKEN)
            return STATE_NO_VERDICT;
        return case_result_excuses_skip(result, check) ? STATE_SKIPPED_IN_PASSING
                                                       : STATE_NOT_JUDGED;
    default:
        return STATE_NO_VERDICT;
    }
}

// What a case says of a check that it does not list.
static State state_of_unlisted(const CaseResult *result)
{
    if (result->checks->len > 0)
        return STATE_ABSENT;
    return result->result == RESULT_UNSUPPORTED ? STATE_NOT_JUDGED
           : result->result == RESULT_BROKEN    ? STATE_NO_VERDICT
                                                : STATE_ABSENT;
}

static bool is_unexcused_failure(const CheckResult *check)
{
    Standing standing = standing_of_check(check);
    return standing == STANDING_FAILED || standing == STANDING_WARNING;
}

static GPtrArray *repetitions_of(const GPtrArray *entries, const char *name)
{
    GPtrArray *checks = g_ptr_array_new();
    for (guint i = 0; i < entries->len; i++) {
        CheckResult *check = check_results_find(((CaseResult *)entries->pdata[i])->checks, name);
        if (check)
            g_ptr_array_add(checks, check);
    }
    return checks;
}

static Outcome outcome_of(const GPtrArray *entries, const char *name)
{
    Outcome outcome = {STATE_ABSENT};
    for (guint i = 0; i < entries->len; i++) {
        const CaseResult *result = entries->pdata[i];
        const CheckResult *check = check_results_find(result->checks, name);
        State state = check ? state_of(result, check) : state_of_unlisted(result);
        if (state > outcome.state || (state == STATE_FAILED && is_unexcused_failure(check)))
            outcome = (Outcome){state, check, outcome.is_flaky, result->result == RESULT_BROKEN};
        outcome.is_flaky |= check && check_is_flaky(check);
    }
    return outcome;
}

// CHANGE_KIND_COUNT if it is no change.
static ChangeKind classify(Outcome before, Outcome after, bool failed_in_older_control)
{
    bool had_verdict = before.state >= STATE_PASSED;
    if (before.state == after.state || after.state == STATE_SKIPPED_IN_PASSING)
        return CHANGE_KIND_COUNT;
    if (after.state == STATE_ABSENT)
        return had_verdict ? CHANGE_REMOVED : CHANGE_KIND_COUNT;
    if ((before.is_flaky || after.is_flaky) && had_verdict && after.state != STATE_NOT_JUDGED)
        return CHANGE_FLAKY;
    if (after.state == STATE_FAILED && had_verdict)
        return CHANGE_REGRESSED;
    if (after.state == STATE_FAILED)
        return is_unexcused_failure(after.check) && !failed_in_older_control
                   ? CHANGE_FAILS_UNCOMPARED
                   : CHANGE_APPEARED_FAILING;
    if (after.state == STATE_PASSED)
        return had_verdict || before.is_broken            ? CHANGE_FIXED
               : before.state == STATE_SKIPPED_IN_PASSING ? CHANGE_KIND_COUNT
                                                          : CHANGE_APPEARED;
    if (before.state != STATE_PASSED)
        return CHANGE_KIND_COUNT;
    return after.state == STATE_NO_VERDICT ? CHANGE_LOST_VERDICT : CHANGE_LOST_SUPPORT;
}

// ---- All of them

static void change_free(gpointer data)
{
    Change *change = data;
    g_free(change->subject);
    g_ptr_array_unref(change->items);
    g_free(change->detail);
    g_free(change->case_id);
    g_free(change);
}

static Change *change_for(GPtrArray *changes, ChangeKind kind, const char *subject)
{
    for (guint i = changes->len; i-- > 0;) {
        Change *change = changes->pdata[i];
        if (change->kind == kind && g_str_equal(change->subject, subject))
            return change;
    }
    Change *change = g_new(Change, 1);
    *change = (Change){kind, g_strdup(subject), .items = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(changes, change);
    return change;
}

static bool lists_no_check(const GPtrArray *entries)
{
    return entries->len == 0 || ((const CaseResult *)entries->pdata[0])->checks->len == 0;
}

// The matrix leaves out a control that passed and was not selected, but it too can regress.
static GPtrArray *entries_of(const Column *column, const char *id)
{
    GPtrArray *entries = g_ptr_array_new();
    const Cell *cell = column_cell(column, id);
    if (g_str_equal(id, WHOLE_RUN_ID))
        g_ptr_array_add(entries, column->whole);
    else if (cell)
        g_ptr_array_extend(entries, cell->entries, NULL, NULL);
    for (guint i = 0; entries->len == 0 && i < column->sources->len; i++) {
        const GPtrArray *cases = g_array_index(column->sources, Source, i).run->cases;
        for (guint j = 0; j < cases->len; j++)
            if (g_str_equal(((CaseResult *)cases->pdata[j])->id, id))
                g_ptr_array_add(entries, cases->pdata[j]);
    }
    return entries;
}

// A fault of the control is reported only there, and the other cases skip its check.
static bool is_left_to_control(const Column *column, const char *id, const CheckResult *check)
{
    if (!check || check->result != RESULT_SKIP || !check_kind_is_automatic(check->kind))
        return false;
    // The control that failed may be another runtime's, and this skip have a reason of its own.
    if (check->message && !strstr(check->message, "control") && !g_str_equal(id, WHOLE_RUN_ID))
        return false;
    for (guint i = 0; i < column->sources->len; i++) {
        const GPtrArray *cases = g_array_index(column->sources, Source, i).run->cases;
        for (guint j = 0; j < cases->len; j++) {
            const CaseResult *result = cases->pdata[j];
            g_autoptr(GPtrArray) control =
                result->is_control ? entries_of(column, result->id) : NULL;
            if (control && outcome_of(control, check->name).state == STATE_FAILED)
                return true;
        }
    }
    return false;
}

static void compare_check(GPtrArray *changes, const char *id, const CheckResult *check,
                          const GPtrArray *older, const GPtrArray *newer, const Column *older_run)
{
    Outcome before = outcome_of(older, check->name), after = outcome_of(newer, check->name);
    ChangeKind kind = classify(before, after, is_left_to_control(older_run, id, before.check));
    g_autoptr(GPtrArray) earlier = repetitions_of(older, check->name);
    g_autoptr(GPtrArray) later = repetitions_of(newer, check->name);
    const CheckResult *worse = before.state >= STATE_PASSED ? worsening_find(earlier, later) : NULL;
    if (worse) {
        kind = CHANGE_REGRESSED;
        after.check = worse;
    }
    if (kind == CHANGE_KIND_COUNT)
        return;
    bool is_whole_case = lists_no_check(older) || lists_no_check(newer);
    if (is_whole_case && after.state != STATE_FAILED) {
        Change *change = change_for(changes, kind, "whole cases");
        if (!g_ptr_array_find_with_equal_func(change->items, id, g_str_equal, NULL))
            g_ptr_array_add(change->items, g_strdup(id));
        return;
    }
    bool by_check = check_kind_is_automatic(check->kind);
    Change *change = change_for(changes, kind, by_check ? check->name : id);
    g_ptr_array_add(change->items, g_strdup(by_check ? id : check->name));
    if (change->items->len == 1 && after.check) {
        change->case_id = g_strdup(id);
        change->detail = after.state == STATE_PASSED ? NULL : g_strdup(after.check->message);
    }
}

static bool has_failure(const GPtrArray *entries)
{
    for (guint i = 0; i < entries->len; i++)
        if (((const CaseResult *)entries->pdata[i])->result == RESULT_FAIL)
            return true;
    return false;
}

static void compare_case(GPtrArray *changes, const char *id, const GPtrArray *older,
                         const GPtrArray *newer, const Column *older_run)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const GPtrArray *sides[] = {newer, older};
    for (size_t side = 0; side < G_N_ELEMENTS(sides); side++) {
        for (guint i = 0; i < sides[side]->len; i++) {
            const GPtrArray *checks = ((const CaseResult *)sides[side]->pdata[i])->checks;
            for (guint j = 0; j < checks->len; j++) {
                const CheckResult *check = checks->pdata[j];
                bool is_beside_the_point =
                    lists_no_check(older) && has_failure(newer) && check->result != RESULT_FAIL;
                if (!is_beside_the_point && g_hash_table_add(seen, check->name))
                    compare_check(changes, id, check, older, newer, older_run);
            }
        }
    }
}

static void compare_versions(GPtrArray *changes, const GPtrArray *older, const GPtrArray *newer)
{
    const CaseResult *before = older->len > 0 ? older->pdata[0] : NULL;
    const CaseResult *after = newer->len > 0 ? newer->pdata[0] : NULL;
    if (!before || !after || !before->runtime_version || !after->runtime_version ||
        g_str_equal(before->runtime_version, after->runtime_version))
        return;
    g_autofree char *now = runtime_version_of_case(after);
    g_autofree char *subject = g_strdup_printf("%s, was %s", now, before->runtime_version);
    g_ptr_array_add(change_for(changes, CHANGE_VERSION, subject)->items, g_strdup(after->id));
}

static void add_cost_change(const char *cost, const char *detail, void *changes)
{
    change_for(changes, CHANGE_COST, cost)->detail = g_strdup(detail);
}

static gint by_kind(gconstpointer left, gconstpointer right)
{
    return (int)(*(const Change *const *)left)->kind - (int)(*(const Change *const *)right)->kind;
}

GPtrArray *changes_between(const Matrix *matrix, const Column *older, const Column *newer)
{
    GPtrArray *changes = g_ptr_array_new_with_free_func(change_free);
    for (guint i = 0; i <= matrix->ids->len; i++) {
        const char *id = i < matrix->ids->len ? matrix->ids->pdata[i] : WHOLE_RUN_ID;
        g_autoptr(GPtrArray) before = entries_of(older, id), after = entries_of(newer, id);
        compare_case(changes, id, before, after, older);
        compare_versions(changes, before, after);
    }
    cost_changes_find(matrix, older, newer, add_cost_change, changes);
    g_ptr_array_sort(changes, by_kind);
    return changes;
}

GPtrArray *changes_of_matrix(const Matrix *matrix)
{
    const GPtrArray *columns = matrix->columns;
    if (columns->len < 2)
        return NULL;
    for (guint i = 1; i < columns->len; i++)
        if (g_strcmp0(column_run(columns->pdata[i])->profiler_name,
                      column_run(columns->pdata[0])->profiler_name) != 0)
            return NULL;
    return changes_between(matrix, columns->pdata[columns->len - 2],
                           columns->pdata[columns->len - 1]);
}

ExitCode changes_exit_code(const GPtrArray *changes)
{
    if (changes->len == 0)
        return EXIT_PASSED;
    ChangeKind worst = ((const Change *)changes->pdata[0])->kind;
    return worst <= CHANGE_LOST_SUPPORT       ? EXIT_FAILED
           : worst <= CHANGE_FAILS_UNCOMPARED ? EXIT_NO_VERDICT
                                              : EXIT_PASSED;
}

char *change_list_items(const Change *change)
{
    GString *text = g_string_new(NULL);
    guint count = change->items->len;
    for (guint i = 0; i < MIN(count, MOST_ITEMS_NAMED); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", (const char *)change->items->pdata[i]);
    if (count > MOST_ITEMS_NAMED)
        g_string_append_printf(text, " and %u more", count - MOST_ITEMS_NAMED);
    return g_string_free(text, FALSE);
}
