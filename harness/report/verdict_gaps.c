#include "harness/report/verdict_gaps.h"

#include "harness/model/exit_code.h"
#include "harness/model/runtime.h"

#include <string.h>

enum {
    MOST_CASES_NAMED = 6,
};

static bool has_verdict(const CaseResult *result)
{
    return !result->control_only &&
           (result->result == RESULT_PASS || result->result == RESULT_FAIL);
}

bool verdict_gaps_is_judged(const Column *column, const char *id)
{
    const Cell *cell = column_cell(column, id);
    for (guint i = 0; cell && i < cell->entries->len; i++)
        if (has_verdict(cell->entries->pdata[i]))
            return true;
    return false;
}

static bool is_broken_control(const CaseResult *result)
{
    return (result->is_control || result->control_only) && result->result == RESULT_BROKEN;
}

// As `run` sees it, so that what a baseline allows leaves no doubt.
static bool is_in_doubt(const CaseResult *result, bool strict)
{
    if (result->result == RESULT_SKIP || result->result == RESULT_UNSUPPORTED)
        return false;
    CaseResult selected = *result;
    selected.control_only = false;
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, &selected);
    return result->result == RESULT_BROKEN || exit_code_of_cases(alone, strict) == EXIT_NO_VERDICT;
}

static char *describe_broken_control(const Column *column, const CaseResult *control)
{
    const char *message = control->message ? control->message : "";
    return g_strdup_printf("%s: the control %s is broken, so cases did not run%s%.*s",
                           column->label, control->id, *message ? ": " : "",
                           (int)strcspn(message, "\n"), message);
}

static char *describe_doubts(const Column *column, const GPtrArray *ids)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s: no verdict on ", column->label);
    for (guint i = 0; i < MIN(ids->len, MOST_CASES_NAMED); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", (const char *)ids->pdata[i]);
    if (ids->len > MOST_CASES_NAMED)
        g_string_append_printf(text, " and %u more", ids->len - MOST_CASES_NAMED);
    return g_string_free(text, FALSE);
}

void verdict_gaps_find(Column *column, GPtrArray *warnings)
{
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) in_doubt = g_ptr_array_new();
    bool has_judged = false;
    for (guint i = 0; i < column->sources->len; i++) {
        const RunResult *run = g_array_index(column->sources, Source, i).run;
        for (guint j = 0; j < run->cases->len; j++) {
            const CaseResult *result = run->cases->pdata[j];
            has_judged |= has_verdict(result);
            column->lacks_cases |= is_broken_control(result);
            if (!is_in_doubt(result, run->strict) || !g_hash_table_add(named, result->id))
                continue;
            if (is_broken_control(result))
                g_ptr_array_add(warnings, describe_broken_control(column, result));
            else
                g_ptr_array_add(in_doubt, result->id);
        }
    }
    if (in_doubt->len > 0)
        g_ptr_array_add(warnings, describe_doubts(column, in_doubt));
    if (!has_judged)
        g_ptr_array_add(warnings, g_strdup_printf("%s: no case was judged", column->label));
    column->lacks_verdict = !has_judged || in_doubt->len > 0;
}
