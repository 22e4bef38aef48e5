#include "harness/report/page_data.h"

#include "harness/model/fields.h"
#include "harness/model/results_json.h"
#include "harness/report/changes.h"
#include "harness/report/cost_summary.h"
#include "harness/report/report.h"
#include "harness/report/standing.h"
#include "lib/counters.h"
#include "lib/text.h"

#include <string.h>

enum {
    COLUMNS_WITH_ALL_STACKS = 2, // the last ones, which are compared
};

static const char *const standing_words[] = {
    [STANDING_PASSED] = "passed",
    [STANDING_FAILED] = "failed",
    [STANDING_WARNING] = "warning",
    [STANDING_KNOWN] = "known",
    [STANDING_FIXED] = "fixed",
    [STANDING_NO_VERDICT] = "no-verdict",
    [STANDING_NOT_JUDGED] = "not-judged",
    [STANDING_NEW] = "new",
    [STANDING_LOST] = "lost",
};

static json_t *percent_to_json(int percent)
{
    return percent < 0 ? json_null() : json_integer(percent);
}

static json_t *score_to_json(Score score)
{
    return json_pack("{s:f, s:f, s:f, s:o, s:o}", "earned", score.earned, "claimed", score.claimed,
                     "possible", score.possible, "right",
                     percent_to_json(score_percent_right(score)), "claims",
                     percent_to_json(score_percent_claimed(score)));
}

static json_t *area_score_to_json(const Matrix *matrix, const Column *column, const char *area)
{
    json_t *score = score_to_json(matrix_score(matrix, column, area));
    json_object_set_new(score, "missing", json_integer(matrix_count_missing(matrix, column, area)));
    return score;
}

static json_t *entry_to_json(const CaseResult *result)
{
    json_t *json = results_json_from_case(result);
    json_object_set_new(json, "mark", json_string(matrix_mark(result)));
    json_object_set_new(json, "known", json_boolean(standing_is_known_failure(result)));
    json_object_set_new(json, "in_part", json_boolean(standing_is_partial_pass(result)));
    g_autofree char *costs = cost_summary_in_words(&result->costs);
    json_object_set_new(json, "cost_in_words", fields_text(costs));
    json_object_set_new(json, "score", score_to_json(score_of_case(result)));
    json_object_set_new(json, "reason", fields_text(standing_reason(result)));
    for (guint i = 0; i < result->checks->len; i++) {
        json_t *check = json_array_get(json_object_get(json, "checks"), i);
        Standing standing = standing_of_check(result->checks->pdata[i]);
        json_object_set_new(check, "left_out",
                            json_boolean(standing_is_left_out(result->checks->pdata[i])));
        json_object_set_new(check, "standing", json_string(standing_words[standing]));
    }
    return json;
}

// `has_pass` says whether a passing entry of this case and profiler has kept its stacks already.
static json_t *cell_to_json(const Cell *cell, bool has_pass)
{
    if (!cell)
        return json_null();
    json_t *entries = json_array();
    guint worst = 0;
    g_ptr_array_find(cell->entries, cell->worst, &worst);
    for (guint i = 0; i < cell->entries->len; i++) {
        const CaseResult *result = cell->entries->pdata[i];
        json_t *entry = entry_to_json(result);
        // Stacks are most of the page's size, and one passing run is much like the next.
        bool passes = strcmp(matrix_mark(result), "pass") == 0;
        if (passes && has_pass)
            json_object_del(entry, "folded");
        has_pass |= passes;
        json_array_append_new(entries, entry);
    }
    return json_pack("{s:o, s:i, s:i, s:o}", "entries", entries, "worst", worst, "as_bad",
                     cell->as_bad, "score", score_to_json(cell->score));
}

static json_t *row_to_json(const Matrix *matrix, const char *id)
{
    json_t *cells = json_array();
    const char *title = NULL;
    g_autoptr(GHashTable) passed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < matrix->columns->len; i++) {
        const Column *column = matrix->columns->pdata[i];
        const Cell *cell = column_cell(column, id);
        char *name = column_run(column)->profiler_name;
        bool is_old = i + COLUMNS_WITH_ALL_STACKS < matrix->columns->len;
        bool has_pass = cell && name && strcmp(matrix_mark(cell->worst), "pass") == 0 &&
                        !g_hash_table_add(passed, name);
        json_array_append_new(cells, cell_to_json(cell, has_pass && is_old));
        if (cell && !title)
            title = cell->worst->title;
    }
    g_autofree char *area = score_area_of(id);
    return json_pack("{s:o, s:o, s:o, s:o}", "id", fields_text(id), "area", fields_text(area),
                     "title", fields_text(title), "cells", cells);
}

static json_t *column_to_json(const Matrix *matrix, const Column *column)
{
    json_t *runs = json_array(), *scores = json_array();
    for (guint i = 0; i < column->sources->len; i++) {
        RunResult run = *g_array_index(column->sources, Source, i).run;
        g_autoptr(GPtrArray) no_cases = g_ptr_array_new();
        run.cases = run.checks = no_cases;
        json_array_append_new(runs, results_json_from_run(&run));
    }
    for (guint i = 0; i < matrix->areas->len; i++)
        json_array_append_new(scores, area_score_to_json(matrix, column, matrix->areas->pdata[i]));
    g_autofree char *costs = cost_summary_of_column(matrix, column);
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "name",
                     fields_text(column_run(column)->profiler_name), "detail",
                     fields_text(column->detail), "label", fields_text(column->label), "score",
                     area_score_to_json(matrix, column, NULL), "area_scores", scores, "runs", runs,
                     "whole", entry_to_json(column->whole), "cost_in_words", fields_text(costs));
}

static json_t *changes_to_json(const Matrix *matrix)
{
    g_autoptr(GPtrArray) changes = changes_of_matrix(matrix);
    json_t *list = changes ? json_array() : json_null();
    for (guint i = 0; changes && i < changes->len; i++) {
        const Change *change = changes->pdata[i];
        g_autofree char *items = change_list_items(change);
        json_array_append_new(
            list,
            json_pack("{s:s, s:b, s:o, s:o, s:o, s:o}", "heading", change_heading(change->kind),
                      "is_regression", change->kind <= CHANGE_LOST_SUPPORT, "subject",
                      fields_text(change->subject), "items", fields_text(items), "detail",
                      fields_text(change->detail), "case", fields_text(change->case_id)));
    }
    return list;
}

static json_t *counter_meanings(void)
{
    json_t *meanings = json_object();
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        json_object_set_new(meanings, counter_name(counter), json_string(counter_meaning(counter)));
    return meanings;
}

// A browser shows no control character, and obeys those that reverse the text.
static void make_printable(json_t *json)
{
    size_t index;
    const char *key;
    json_t *value;
    json_array_foreach (json, index, value)
        make_printable(value);
    json_object_foreach (json, key, value)
        make_printable(value);
    if (json_is_string(json)) {
        g_autofree char *printable = text_printable_lines(json_string_value(json));
        json_string_set(json, printable);
    }
}

json_t *page_data_from_matrix(const Matrix *matrix)
{
    json_t *columns = json_array(), *rows = json_array();
    for (guint i = 0; i < matrix->columns->len; i++)
        json_array_append_new(columns, column_to_json(matrix, matrix->columns->pdata[i]));
    for (guint i = 0; i < matrix->ids->len; i++)
        json_array_append_new(rows, row_to_json(matrix, matrix->ids->pdata[i]));

    static const Field lists[] = {
        {"areas", FIELD_TEXT_LIST, .offset = offsetof(Matrix, areas)},
        {"warnings", FIELD_TEXT_LIST, .offset = offsetof(Matrix, warnings)},
        {0},
    };
    json_t *data = fields_to_json(lists, matrix);
    json_object_set_new(data, "columns", columns);
    json_object_set_new(data, "rows", rows);
    json_object_set_new(data, "counter_meanings", counter_meanings());
    json_object_set_new(data, "changes", changes_to_json(matrix));
    json_object_set_new(data, "score_rule", json_string(SCORE_RULE));
    make_printable(data);
    return data;
}
