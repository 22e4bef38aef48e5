// The matrix as GitHub-flavoured Markdown, for a job summary or a page of documentation.
#include "harness/report/changes.h"
#include "harness/report/cost_summary.h"
#include "harness/report/markdown.h"
#include "harness/report/render.h"
#include "harness/report/runtime_versions.h"
#include "harness/report/standing.h"
#include "lib/text.h"

#include <string.h>

enum {
    // A job summary is refused above 1 MiB; the page has them all.
    MOST_LIST_ITEMS = 100,
};

static const struct {
    const char *mark, *shown;
} marks[] = {
    {"pass", "✅ pass"},         {"warning", "⚠️ warning"},
    {"fail", "❌ **fail**"},     {"unsupported", "➖ unsupported"},
    {"skip", "⏭️ skip"},    {"inconclusive", "❓ inconclusive"},
    {"broken", "🚧 **broken**"},
};

static void append_table_cell(GString *page, const char *text)
{
    g_string_append_c(page, ' ');
    markdown_text(page, text);
    g_string_append(page, " |");
}

static void append_table_head(GString *page, const Matrix *matrix, const char *first,
                              const char *alignment)
{
    g_string_append_printf(page, "| %s |", first);
    for (guint i = 0; i < matrix->columns->len; i++)
        append_table_cell(page, ((const Column *)matrix->columns->pdata[i])->label);
    g_string_append(page, "\n|---|");
    for (guint i = 0; i < matrix->columns->len; i++)
        g_string_append_printf(page, "%s|", alignment);
    g_string_append_c(page, '\n');
}

static void append_score(GString *page, const Matrix *matrix, const Column *column,
                         const char *area)
{
    const char *emphasis = area ? "" : "**";
    Score score = matrix_score(matrix, column, area);
    int right = score_percent_right(score), claimed = score_percent_claimed(score);
    unsigned missing = matrix_count_missing(matrix, column, area);
    if (right < 0)
        g_string_append(page, claimed < 0 ? " no score" : " claims 0%");
    else
        g_string_append_printf(page, " %s%d%%%s right, claims %d%%", emphasis, right, emphasis,
                               claimed);
    if (missing > 0)
        g_string_append_printf(page, " (%u not run)", missing);
    g_string_append(page, " |");
}

static void append_scores(GString *page, const Matrix *matrix)
{
    append_table_head(page, matrix, "Score", "--:");
    for (guint row = 0; row <= matrix->areas->len; row++) {
        const char *area = row < matrix->areas->len ? matrix->areas->pdata[row] : NULL;
        if (area) {
            g_string_append_c(page, '|');
            append_table_cell(page, area);
        } else {
            g_string_append(page, "| **all** |");
        }
        for (guint i = 0; i < matrix->columns->len; i++)
            append_score(page, matrix, matrix->columns->pdata[i], area);
        g_string_append_c(page, '\n');
    }
    g_string_append(page, "\n" SCORE_RULE "\n");
}

static void append_changes(GString *page, const Matrix *matrix)
{
    g_autoptr(GPtrArray) changes = changes_of_matrix(matrix);
    if (!changes)
        return;
    const GPtrArray *columns = matrix->columns;
    g_string_append(page, "### What changed from ");
    markdown_text(page, ((const Column *)columns->pdata[columns->len - 2])->label);
    g_string_append(page, " to ");
    markdown_text(page, ((const Column *)columns->pdata[columns->len - 1])->label);
    g_string_append_c(page, '\n');
    markdown_changes(page, changes);
    g_string_append(page, "\n### Scores\n\n");
}

static void append_result(GString *page, const Cell *cell)
{
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        if (strcmp(marks[i].mark, matrix_mark(cell->worst)) == 0)
            g_string_append(page, marks[i].shown);
    }
    if (cell->entries->len > 1)
        g_string_append_printf(page, " %u/%u", cell->as_bad, cell->entries->len);
    if (standing_is_known_failure(cell->worst))
        g_string_append(page, " (known)");
    if (standing_is_partial_pass(cell->worst))
        g_string_append(page, " (in part)");
}

static void append_cases(GString *page, const Matrix *matrix)
{
    g_string_append(page, "\n### Cases\n\n");
    append_table_head(page, matrix, "Case", "---");
    for (guint row = 0; row < matrix->ids->len; row++) {
        g_string_append_c(page, '|');
        append_table_cell(page, matrix->ids->pdata[row]);
        for (guint i = 0; i < matrix->columns->len; i++) {
            const Cell *cell = column_cell(matrix->columns->pdata[i], matrix->ids->pdata[row]);
            g_string_append_c(page, ' ');
            if (cell)
                append_result(page, cell);
            g_string_append(page, cell ? " |" : "not run |");
        }
        g_string_append_c(page, '\n');
    }
}

static void append_pooled(GString *page, const CheckResult *pooled)
{
    for (size_t i = 0; pooled && i < G_N_ELEMENTS(marks); i++)
        if (strcmp(marks[i].mark, result_name(pooled->result)) == 0)
            g_string_append_printf(page, " %s", marks[i].shown);
    if (pooled && pooled->base > 0)
        g_string_append_printf(page, " %.1f%%%s", 100 * pooled->observed / pooled->base,
                               pooled->expected == 0 ? " faulty" : "");
    g_string_append(page, !pooled                  ? " not judged |"
                          : check_is_known(pooled) ? " (known) |"
                          : pooled->listing.is_new ? " (new) |"
                                                   : " |");
}

static void append_whole_runs(GString *page, const Matrix *matrix)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < matrix->columns->len; i++) {
        const GPtrArray *checks = ((const Column *)matrix->columns->pdata[i])->whole->checks;
        for (guint j = 0; j < checks->len; j++) {
            char *name = ((CheckResult *)checks->pdata[j])->name;
            if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
                g_ptr_array_add(names, name);
        }
    }
    if (names->len == 0)
        return;
    g_string_append(page, "\n### The whole run\n\n");
    append_table_head(page, matrix, "Check", "---");
    for (guint row = 0; row < names->len; row++) {
        g_string_append_c(page, '|');
        append_table_cell(page, names->pdata[row]);
        for (guint i = 0; i < matrix->columns->len; i++) {
            const Column *column = matrix->columns->pdata[i];
            append_pooled(page, check_results_find(column->whole->checks, names->pdata[row]));
        }
        g_string_append_c(page, '\n');
    }
}

static void list_news_of_case(GPtrArray *news, const Column *column, const CaseResult *result)
{
    if (result->result == RESULT_BROKEN || result->result == RESULT_INCONCLUSIVE) {
        const char *reason = standing_reason(result);
        g_ptr_array_add(news, g_strdup_printf("%s, %s is %s: %s", column->label, result->id,
                                              result_name(result->result), reason ? reason : ""));
    }
    for (guint i = 0; i < result->checks->len; i++) {
        const CheckResult *check = result->checks->pdata[i];
        Standing standing = standing_of_check(check);
        const char *seen = check->message ? check->message : "";
        if (standing == STANDING_FAILED || standing == STANDING_WARNING)
            g_ptr_array_add(
                news, g_strdup_printf("%s, %s: %s %s: %s", column->label, result->id, check->name,
                                      standing == STANDING_FAILED ? "failed" : "warns", seen));
        if (standing == STANDING_NEW || standing == STANDING_LOST)
            g_ptr_array_add(
                news, g_strdup_printf("%s, %s: %s is %s, %s: %s", column->label, result->id,
                                      check->name, result_name(check->result),
                                      standing == STANDING_NEW ? "but is newer than the baseline"
                                                               : "and used to pass",
                                      seen));
        if (standing == STANDING_FIXED)
            g_ptr_array_add(news,
                            g_strdup_printf("%s, %s: %s passed, so remove it from the baseline",
                                            column->label, result->id, check->name));
    }
}

static void append_list(GString *page, const char *bullet, const GPtrArray *texts)
{
    for (guint i = 0; i < MIN(texts->len, MOST_LIST_ITEMS); i++) {
        g_string_append(page, bullet);
        markdown_text(page, texts->pdata[i]);
        g_string_append_c(page, '\n');
    }
    if (texts->len > MOST_LIST_ITEMS)
        g_string_append_printf(page, "%sand %u more\n", bullet, texts->len - MOST_LIST_ITEMS);
}

static void append_news(GString *page, const Matrix *matrix)
{
    g_autoptr(GPtrArray) news = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < matrix->columns->len; i++) {
        const Column *column = matrix->columns->pdata[i];
        list_news_of_case(news, column, column->whole);
        for (guint row = 0; row < matrix->ids->len; row++) {
            const Cell *cell = column_cell(column, matrix->ids->pdata[row]);
            if (cell)
                list_news_of_case(news, column, cell->worst);
        }
    }
    if (news->len > 0)
        g_string_append(page, "\n### Needs a look\n\n");
    append_list(page, "- ", news);
}

static void append_cost_table(GString *page, const Matrix *matrix)
{
    g_string_append(page, "\n<details><summary>CPU time, peak memory, descriptors and time taken "
                          "from the workload, in each case</summary>\n\n");
    append_table_head(page, matrix, "Cost", "---");
    for (guint row = 0; row < matrix->ids->len; row++) {
        g_string_append_c(page, '|');
        append_table_cell(page, matrix->ids->pdata[row]);
        for (guint i = 0; i < matrix->columns->len; i++) {
            const Cell *cell = column_cell(matrix->columns->pdata[i], matrix->ids->pdata[row]);
            g_autofree char *costs = cell ? cost_summary_in_short(&cell->worst->costs) : NULL;
            append_table_cell(page, costs);
        }
        g_string_append_c(page, '\n');
    }
    g_string_append(page, "\n</details>\n");
}

static void append_costs(GString *page, const Matrix *matrix)
{
    g_autoptr(GPtrArray) summaries = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < matrix->columns->len; i++) {
        const Column *column = matrix->columns->pdata[i];
        g_autofree char *costs = cost_summary_of_column(matrix, column);
        if (costs)
            g_ptr_array_add(summaries, g_strdup_printf("%s: %s.", column->label, costs));
    }
    if (summaries->len == 0)
        return;
    g_string_append(page, "\n### Costs\n\n");
    append_list(page, "- ", summaries);
    append_cost_table(page, matrix);
}

static void append_runs(GString *page, const Matrix *matrix)
{
    g_string_append(page, "\n### Runs\n\n| Profiler | Version | Kernel | Architecture | Started |\n"
                          "|---|---|---|---|---|\n");
    for (guint i = 0; i < matrix->columns->len; i++) {
        const Column *column = matrix->columns->pdata[i];
        const RunResult *run = column_run(column);
        const char *texts[] = {column->label, run->profiler_version, run->kernel, run->architecture,
                               run->started};
        g_string_append_c(page, '|');
        for (size_t j = 0; j < G_N_ELEMENTS(texts); j++)
            append_table_cell(page, texts[j]);
        g_string_append_c(page, '\n');
    }
}

static void append_runtimes(GString *page, const Column *column)
{
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    for (guint i = 0; i < column->sources->len; i++)
        g_ptr_array_extend(cases, g_array_index(column->sources, Source, i).run->cases, NULL, NULL);
    g_autofree char *versions = runtime_versions_of(cases);
    if (!versions)
        return;
    g_autofree char *line = g_strdup_printf("%s ran on %s.", column->label, versions);
    g_string_append_c(page, '\n');
    markdown_text(page, line);
    g_string_append_c(page, '\n');
}

GString *render_markdown(const Matrix *matrix)
{
    GString *page = g_string_new("## flametest results\n\n");
    append_list(page, "> - **Warning:** ", matrix->warnings);
    if (matrix->warnings->len > 0)
        g_string_append_c(page, '\n');
    append_changes(page, matrix);
    append_scores(page, matrix);
    append_news(page, matrix);
    append_whole_runs(page, matrix);
    append_cases(page, matrix);
    append_costs(page, matrix);
    append_runs(page, matrix);
    for (guint i = 0; i < matrix->columns->len; i++)
        append_runtimes(page, matrix->columns->pdata[i]);
    return page;
}
