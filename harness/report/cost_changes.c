// Each case that both runs have gives a ratio of new to old. The median ratio is the general
// change, and the spread around it is the noise, against which both it and each case are weighed.
#include "harness/report/cost_changes.h"

#include <math.h>

enum {
    FEWEST_CASES = 8, // that give an idea of the noise
};

// For normal noise, the standard deviation in median absolute deviations, and the standard error
// of a median in those of a mean.
static const double deviations_in_a_mad = 1.4826, error_of_a_median = 1.2533;
static const double errors_of_a_general_change = 4, deviations_of_a_single_change = 6;
static const double least_single_ratio = 2;

typedef struct {
    const char *name;
    size_t offset; // in Costs
    char *(*format)(double figure);
    double grain;       // smaller differences mean nothing, and it keeps a ratio of zeros finite
    double least_ratio; // the machine's own state moves whole runs by less
    bool grows_with_rounds;
} Figure;

static const Figure figures[] = {
    {"CPU time", offsetof(Costs, cpu_seconds), costs_format_seconds, 0.01, 1.25, true},
    {"peak memory", offsetof(Costs, peak_memory_bytes), costs_format_bytes, 1 << 20, 1.1, false},
    {"descriptors", offsetof(Costs, descriptors), costs_format_count, 2, 1.1, false},
    {"time taken from the workload", offsetof(Costs, overhead), costs_format_share, 0.01, 1.5,
     false},
};

typedef struct {
    const char *id;
    double before, after, log_ratio;
} Pair;

static gint ascending(gconstpointer left, gconstpointer right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

// The median distance of a member of the pairs from `centre`; or, if that is NAN, its median.
static double median(const GArray *pairs, size_t offset, double centre)
{
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < pairs->len; i++) {
        double value = G_STRUCT_MEMBER(double, &g_array_index(pairs, Pair, i), offset);
        value = isnan(centre) ? value : fabs(value - centre);
        g_array_append_val(values, value);
    }
    g_array_sort(values, ascending);
    return g_array_index(values, double, values->len / 2);
}

static GArray *pair_cases(const Matrix *matrix, const Column *older, const Column *newer,
                          const Figure *figure)
{
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    for (guint i = 0; i < matrix->ids->len; i++) {
        const char *id = matrix->ids->pdata[i];
        const Cell *old_cell = column_cell(older, id), *new_cell = column_cell(newer, id);
        if (!old_cell || !new_cell)
            continue;
        const CaseResult *a = old_cell->entries->pdata[0], *b = new_cell->entries->pdata[0];
        Pair pair = {id, G_STRUCT_MEMBER(double, &a->costs, figure->offset),
                     G_STRUCT_MEMBER(double, &b->costs, figure->offset), 0};
        pair.log_ratio =
            log((fmax(pair.after, 0) + figure->grain) / (fmax(pair.before, 0) + figure->grain));
        if (a->costs.scope && g_strcmp0(a->costs.scope, b->costs.scope) == 0 &&
            isfinite(pair.before + pair.after) &&
            (a->rounds == b->rounds || !figure->grows_with_rounds))
            g_array_append_val(pairs, pair);
    }
    return pairs;
}

static void report(const Figure *figure, const char *where, double before, double after,
                   CostChangeFound found, void *data)
{
    g_autofree char *from = figure->format(before), *to = figure->format(after);
    g_autofree char *cost = g_strdup_printf("%s in %s", figure->name, where);
    g_autofree char *detail =
        g_strdup_printf("%s from %s to %s", after > before ? "up" : "down", from, to);
    found(cost, detail, data);
}

static void find_in_figure(const GArray *pairs, const Figure *figure, CostChangeFound found,
                           void *data)
{
    double general = median(pairs, offsetof(Pair, log_ratio), NAN);
    double noise = deviations_in_a_mad * median(pairs, offsetof(Pair, log_ratio), general);
    double error = error_of_a_median * noise / sqrt(pairs->len);
    if (fabs(general) > fmax(errors_of_a_general_change * error, log(figure->least_ratio)))
        report(figure, "the median case", median(pairs, offsetof(Pair, before), NAN),
               median(pairs, offsetof(Pair, after), NAN), found, data);
    double least = fmax(deviations_of_a_single_change * noise, log(least_single_ratio));
    for (guint i = 0; i < pairs->len; i++) {
        const Pair *pair = &g_array_index(pairs, Pair, i);
        if (fabs(pair->log_ratio - general) > least && fabs(pair->log_ratio) > least)
            report(figure, pair->id, pair->before, pair->after, found, data);
    }
}

void cost_changes_find(const Matrix *matrix, const Column *older, const Column *newer,
                       CostChangeFound found, void *data)
{
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        g_autoptr(GArray) pairs = pair_cases(matrix, older, newer, &figures[i]);
        if (pairs->len >= FEWEST_CASES)
            find_in_figure(pairs, &figures[i], found, data);
    }
}
