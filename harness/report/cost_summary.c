#include "harness/report/cost_summary.h"

#include <math.h>

static void append_figure(GString *text, double figure, char *(*format)(double), const char *after)
{
    if (isnan(figure))
        return;
    g_autofree char *shown = format(figure);
    g_string_append_printf(text, "%s%s%s", text->len ? ", " : "", shown, after);
}

static const char *limit_of_scope(const char *scope)
{
    if (g_strcmp0(scope, COST_SCOPE_LIBRARY) == 0)
        return ". It is a library: what it takes inside the workload is checked against the "
               "budgets, and is in these figures only where it comes near one";
    if (g_strcmp0(scope, COST_SCOPE_SHARED) == 0)
        return ". All but the time taken is for all the cases that shared the profiler";
    return "";
}

char *cost_summary_in_words(const Costs *costs)
{
    if (!costs->scope)
        return NULL;
    GString *text = g_string_new(NULL);
    append_figure(text, costs->cpu_seconds, costs_format_seconds, " of CPU time");
    append_figure(text, costs->peak_memory_bytes, costs_format_bytes, " of memory");
    append_figure(text, costs->descriptors, costs_format_count, " descriptors");
    if (!isnan(costs->overhead) && !isnan(costs->taken_seconds)) {
        g_autofree char *time = costs_format_seconds(costs->taken_seconds);
        g_autofree char *after = g_strdup_printf(" (%s) taken from the workload", time);
        append_figure(text, costs->overhead, costs_format_share, after);
    }
    return g_string_free(g_string_append(text, limit_of_scope(costs->scope)), FALSE);
}

char *cost_summary_in_short(const Costs *costs)
{
    if (!costs->scope)
        return NULL;
    GString *text = g_string_new(NULL);
    append_figure(text, costs->cpu_seconds, costs_format_seconds, "");
    append_figure(text, costs->peak_memory_bytes, costs_format_bytes, "");
    append_figure(text, costs->descriptors, costs_format_count, " fds");
    append_figure(text, costs->overhead, costs_format_share, "");
    if (*limit_of_scope(costs->scope))
        g_string_append_printf(text, " (%s)", costs->scope);
    return g_string_free(text, FALSE);
}

static gint ascending(gconstpointer left, gconstpointer right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

// `rank` is 0.5 for the median and 1 for the largest.
static double quantile(const GPtrArray *cases, size_t offset, double rank)
{
    g_autoptr(GArray) figures = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < cases->len; i++) {
        const CaseResult *result = cases->pdata[i];
        double figure = G_STRUCT_MEMBER(double, &result->costs, offset);
        if (!isnan(figure))
            g_array_append_val(figures, figure);
    }
    g_array_sort(figures, ascending);
    return figures->len ? g_array_index(figures, double, lround(rank * (figures->len - 1))) : NAN;
}

char *cost_summary_of_cases(const GPtrArray *cases)
{
    const char *scope = NULL;
    for (guint i = 0; i < cases->len && !*limit_of_scope(scope); i++) {
        const CaseResult *result = cases->pdata[i];
        scope = result->costs.scope ? result->costs.scope : scope;
    }
    if (!scope)
        return NULL;
    GString *text = g_string_new(NULL);
    append_figure(text, quantile(cases, offsetof(Costs, cpu_seconds), 0.5), costs_format_seconds,
                  " of CPU time in the median case");
    append_figure(text, quantile(cases, offsetof(Costs, overhead), 0.5), costs_format_share,
                  " taken from the workload");
    append_figure(text, quantile(cases, offsetof(Costs, peak_memory_bytes), 1), costs_format_bytes,
                  " of memory at most");
    append_figure(text, quantile(cases, offsetof(Costs, descriptors), 1), costs_format_count,
                  " descriptors at most");
    return g_string_free(g_string_append(text, limit_of_scope(scope)), FALSE);
}

char *cost_summary_of_column(const Matrix *matrix, const Column *column)
{
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    for (guint row = 0; row < matrix->ids->len; row++) {
        const Cell *cell = column_cell(column, matrix->ids->pdata[row]);
        if (cell)
            g_ptr_array_extend(cases, cell->entries, NULL, NULL);
    }
    return cost_summary_of_cases(cases);
}
