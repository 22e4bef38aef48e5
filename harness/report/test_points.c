#include "harness/report/test_points.h"

#include "harness/model/exit_code.h"
#include "harness/report/explain.h"
#include "harness/report/score.h"
#include "harness/report/standing.h"
#include "lib/text.h"

static void point_free(gpointer data)
{
    TestPoint *point = data;
    g_free(point->name);
    g_free(point->area);
    g_free(point->summary);
    g_free(point->details);
    g_free(point);
}

static TestPoint *add_point(GPtrArray *points, const char *name, PointOutcome outcome,
                            const char *summary)
{
    TestPoint *point = g_new0(TestPoint, 1);
    point->name = text_printable(name);
    point->area = score_area_of(point->name);
    point->outcome = outcome;
    point->summary = text_printable(summary);
    point->details = g_strdup("");
    g_ptr_array_add(points, point);
    return point;
}

// The exit code of a run of this case and a passing one: what the case itself does to a run.
static int exit_code_of_case(const CaseResult *result, bool strict)
{
    g_autoptr(CaseResult) passing = case_result_new("");
    passing->result = RESULT_PASS;
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    g_ptr_array_add(cases, (gpointer)result);
    g_ptr_array_add(cases, passing);
    return exit_code_of_cases(cases, strict);
}

static PointOutcome outcome_of_case(const CaseResult *result, bool strict)
{
    int exit_code = exit_code_of_case(result, strict);
    if (exit_code != EXIT_PASSED)
        return exit_code == EXIT_FAILED ? POINT_FAILED : POINT_NO_VERDICT;
    if (result->result == RESULT_FAIL)
        return POINT_KNOWN_FAILURE;
    return result->result == RESULT_PASS ? POINT_PASSED : POINT_SKIPPED;
}

static char *summarize_case(const CaseResult *result)
{
    GString *summary = g_string_new(NULL);
    for (guint i = 0; i < result->checks->len; i++) {
        const CheckResult *check = result->checks->pdata[i];
        Standing standing = standing_of_check(check);
        const char *why = standing == STANDING_KNOWN ? check->listing.reason : check->message;
        if (standing == STANDING_FIXED)
            why = "passed, so remove it from the baseline";
        else if (check->result != RESULT_FAIL && standing != STANDING_LOST)
            continue;
        g_string_append_printf(summary, "%s%s%s: %s", summary->len ? "; " : "", check->name,
                               standing == STANDING_NEW    ? " (new)"
                               : standing == STANDING_LOST ? " (used to pass)"
                                                           : "",
                               why ? why : "failed");
    }
    const char *reason = standing_reason(result);
    if (summary->len == 0)
        g_string_printf(summary, "%s%s%s", result_name(result->result), reason ? ": " : "",
                        reason ? reason : "");
    return g_string_free(summary, FALSE);
}

static void add_case(GPtrArray *points, const CaseResult *result, bool strict)
{
    g_autofree char *name = result->repetition > 1 ? g_strdup_printf("%s (repetition %u)",
                                                                     result->id, result->repetition)
                                                   : g_strdup(result->id);
    g_autofree char *summary = summarize_case(result);
    TestPoint *point = add_point(points, name, outcome_of_case(result, strict), summary);
    point->seconds = result->seconds;
    point->costs = result->costs.scope ? &result->costs : NULL;
    if (explain_is_needed(result)) {
        g_auto(Sheet) sheet = sheet_new(SHEET_WIDEST, false);
        explain_case(&sheet, result, false);
        g_free(point->details);
        point->details = g_strchomp(g_strdup(sheet.text->str));
    }
}

static void add_whole_run(GPtrArray *points, const RunResult *run)
{
    for (guint i = 0; i < run->checks->len; i++) {
        g_autoptr(GPtrArray) alone = g_ptr_array_new();
        g_ptr_array_add(alone, run->checks->pdata[i]);
        g_autoptr(CaseResult) result = case_result_of_whole_run(alone);
        g_free(result->id);
        result->id = g_strconcat(WHOLE_RUN_ID "/", ((CheckResult *)alone->pdata[0])->name, NULL);
        // Too few samples for such a check is the rule in a run of a few cases.
        if (result->result != RESULT_SKIP)
            add_case(points, result, run->strict);
    }
}

static bool any_fails(const GPtrArray *points)
{
    for (guint i = 0; i < points->len; i++) {
        const TestPoint *point = points->pdata[i];
        if (point->outcome == POINT_FAILED || point->outcome == POINT_NO_VERDICT)
            return true;
    }
    return false;
}

GPtrArray *test_points_of_run(const RunResult *run)
{
    GPtrArray *points = g_ptr_array_new_with_free_func(point_free);
    for (guint i = 0; i < run->cases->len; i++)
        add_case(points, run->cases->pdata[i], run->strict);
    add_whole_run(points, run);
    for (guint i = 0; i < run->problems->len; i++) {
        g_autofree char *name = g_strdup_printf("run/problem-%u", i + 1);
        add_point(points, name, POINT_FAILED, run->problems->pdata[i]);
    }
    if (run->interrupted)
        add_point(points, "run/finished", POINT_NO_VERDICT,
                  run->failed_fast ? "the run stopped at its first failure"
                                   : "the run was interrupted");
    if (!any_fails(points) && exit_code_of_cases(run->cases, run->strict) != EXIT_PASSED)
        add_point(points, "run/judged", POINT_NO_VERDICT, "no selected case could be judged");
    return points;
}
