#include "harness/report/matrix.h"

#include "harness/judge/whole_run.h"
#include "harness/model/exit_code.h"
#include "harness/report/standing.h"
#include "harness/report/verdict_gaps.h"

#include <string.h>

const char *matrix_mark(const CaseResult *result)
{
    return standing_is_warned_pass(result) ? "warning" : result_name(result->result);
}

// A failure comes before "broken": one repetition with no verdict does not undo another's. What the
// baseline knows comes after what it does not.
static size_t rank(const CaseResult *result)
{
    static const char *const worst_first[] = {"fail",    "known", "broken", "inconclusive",
                                              "warning", "pass",  "skip",   "unsupported"};
    const char *mark = standing_is_known_failure(result) ? "known" : matrix_mark(result);
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(worst_first) && strcmp(worst_first[i], mark) != 0)
        i++;
    return i;
}

static void cell_free(gpointer data)
{
    Cell *cell = data;
    g_ptr_array_unref(cell->entries);
    g_free(cell);
}

static void add_entry(Column *column, CaseResult *result)
{
    Cell *cell = g_hash_table_lookup(column->cells, result->id);
    if (!cell) {
        cell = g_new0(Cell, 1);
        cell->entries = g_ptr_array_new();
        g_hash_table_insert(column->cells, result->id, cell);
    }
    if (!cell->worst || rank(result) < rank(cell->worst)) {
        cell->worst = result;
        cell->as_bad = 0;
    }
    cell->as_bad += rank(result) == rank(cell->worst);
    g_ptr_array_add(cell->entries, result);

    Score sum = {0};
    for (guint i = 0; i < cell->entries->len; i++)
        score_add(&sum, score_of_case(cell->entries->pdata[i]), 1);
    cell->score = (Score){0};
    score_add(&cell->score, sum, sum.possible > 0 ? 1 / sum.possible : 0);
}

static void fill_cells(Column *column)
{
    column->cells = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, cell_free);
    for (guint i = 0; i < column->sources->len; i++) {
        const GPtrArray *cases = g_array_index(column->sources, Source, i).run->cases;
        for (guint j = 0; j < cases->len; j++) {
            CaseResult *result = cases->pdata[j];
            // Every shard repeats the control. Unselected, it is news only if it did not pass.
            if (!result->control_only || result->result != RESULT_PASS)
                add_entry(column, result);
        }
    }
}

// Gives a merged check the marks that the baseline gave its parts. Returns whether one failed.
static bool inherit_marks(CheckResult *merged, const Column *column)
{
    bool a_shard_failed = false;
    for (guint i = 0; i < column->sources->len; i++) {
        const RunResult *run = g_array_index(column->sources, Source, i).run;
        const CheckResult *part = check_results_find(run->checks, merged->name);
        if (!part)
            continue;
        a_shard_failed |= part->result == RESULT_FAIL;
        bool is_new = merged->listing.is_new || part->listing.is_new;
        if (!merged->listing.reason)
            listing_set(&merged->listing, &part->listing);
        merged->listing.is_new = is_new;
    }
    return a_shard_failed;
}

static void merge_whole_run(Matrix *matrix, Column *column)
{
    if (column->sources->len == 1) {
        column->whole = case_result_of_whole_run(column_run(column)->checks);
        return;
    }
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    g_autoptr(GHashTable) shards = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < column->sources->len; i++) {
        const RunResult *run = g_array_index(column->sources, Source, i).run;
        // A shard that was given twice has no more samples for that.
        if (g_hash_table_add(shards, GUINT_TO_POINTER(run->shard)))
            g_ptr_array_extend(cases, run->cases, NULL, NULL);
    }
    g_autoptr(GPtrArray) checks = whole_run_judge(cases);
    for (guint i = 0; i < checks->len; i++) {
        CheckResult *pooled = checks->pdata[i];
        if (inherit_marks(pooled, column) || !exit_code_is_failed_by(pooled, false))
            continue;
        matrix->fails_only_when_merged = true;
        g_ptr_array_add(matrix->warnings,
                        g_strdup_printf("%s: the shards together fail %s: %s", column->label,
                                        pooled->name, pooled->message));
    }
    column->whole = case_result_of_whole_run(checks);
}

static int compare_ids(gconstpointer left, gconstpointer right)
{
    const char *left_id = *(char *const *)left, *right_id = *(char *const *)right;
    g_autofree char *left_area = score_area_of(left_id), *right_area = score_area_of(right_id);
    int order = strcmp(left_area, right_area);
    if (order != 0)
        return order;
    // The builds of a case come right after it, though ':' sorts after '-'.
    g_autofree char *left_name = g_strdelimit(g_strdup(left_id), ":", '\1');
    g_autofree char *right_name = g_strdelimit(g_strdup(right_id), ":", '\1');
    return strcmp(left_name, right_name);
}

static void list_rows(Matrix *matrix)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < matrix->columns->len; i++) {
        const Column *column = matrix->columns->pdata[i];
        g_autoptr(GList) ids = g_hash_table_get_keys(column->cells);
        for (GList *id = ids; id; id = id->next) {
            if (g_hash_table_add(seen, id->data))
                g_ptr_array_add(matrix->ids, id->data);
        }
    }
    g_ptr_array_sort(matrix->ids, compare_ids);

    GPtrArray *areas = matrix->areas;
    for (guint i = 0; i < matrix->ids->len; i++) {
        g_autofree char *area = score_area_of(matrix->ids->pdata[i]);
        if (areas->len == 0 || strcmp(area, areas->pdata[areas->len - 1]) != 0)
            g_ptr_array_add(areas, g_steal_pointer(&area));
    }
}

static void fill_unclaimed(const Matrix *matrix, Column *column)
{
    GPtrArray *unclaimed = column_run(column)->unclaimed;
    for (guint i = 0; i < matrix->ids->len; i++) {
        const char *id = matrix->ids->pdata[i];
        if (column_cell(column, id) ||
            !g_ptr_array_find_with_equal_func(unclaimed, id, g_str_equal, NULL))
            continue;
        CaseResult *result = case_result_new(id);
        result->result = RESULT_UNSUPPORTED;
        result->message = g_strdup("the profiler does not claim its runtime");
        g_ptr_array_add(column->unclaimed, result);
        add_entry(column, result);
    }
}

Matrix *matrix_new(const Source *sources, size_t count)
{
    Matrix *matrix = g_new0(Matrix, 1);
    matrix->columns = columns_from_sources(sources, count);
    matrix->ids = g_ptr_array_new();
    matrix->areas = g_ptr_array_new_with_free_func(g_free);
    matrix->warnings = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < matrix->columns->len; i++) {
        Column *column = matrix->columns->pdata[i];
        fill_cells(column);
        merge_whole_run(matrix, column);
        // The report that a shard writes for itself cannot be expected to hold the others.
        bool is_whole = sources[0].origin != NULL;
        column->lacks_cases = is_whole && !columns_check_shards(column, matrix->warnings);
        column->lacks_cases |= !columns_check_runs(column, matrix->warnings);
        if (is_whole)
            verdict_gaps_find(column, matrix->warnings);
        column->lacks_verdict |= column->lacks_cases;
    }
    list_rows(matrix);
    for (guint i = 0; i < matrix->columns->len; i++)
        fill_unclaimed(matrix, matrix->columns->pdata[i]);
    return matrix;
}

void matrix_free(Matrix *matrix)
{
    if (!matrix)
        return;
    g_ptr_array_unref(matrix->columns);
    g_ptr_array_unref(matrix->ids);
    g_ptr_array_unref(matrix->areas);
    g_ptr_array_unref(matrix->warnings);
    g_free(matrix);
}

static bool is_in_area(const char *id, const char *area)
{
    g_autofree char *own_area = score_area_of(id);
    return !area || strcmp(area, own_area) == 0;
}

unsigned matrix_count_missing(const Matrix *matrix, const Column *column, const char *area)
{
    unsigned missing = 0;
    for (guint i = 0; i < matrix->ids->len; i++)
        missing +=
            is_in_area(matrix->ids->pdata[i], area) && !column_cell(column, matrix->ids->pdata[i]);
    return missing;
}

Score matrix_score(const Matrix *matrix, const Column *column, const char *area)
{
    Score score = {.possible = matrix_count_missing(matrix, column, area)};
    for (guint i = 0; i < matrix->ids->len; i++) {
        const Cell *cell = column_cell(column, matrix->ids->pdata[i]);
        if (cell && is_in_area(cell->worst->id, area))
            score_add(&score, cell->score, 1);
    }
    return score;
}
