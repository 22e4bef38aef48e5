#include "harness/report/columns.h"

#include <string.h>

const RunResult *column_run(const Column *column)
{
    return g_array_index(column->sources, Source, 0).run;
}

const Cell *column_cell(const Column *column, const char *id)
{
    return g_hash_table_lookup(column->cells, id);
}

static void column_free(gpointer data)
{
    Column *column = data;
    g_array_unref(column->sources);
    case_result_free(column->whole);
    g_ptr_array_unref(column->unclaimed);
    g_free(column->detail);
    g_free(column->label);
    g_clear_pointer(&column->cells, g_hash_table_unref);
    g_free(column);
}

// The processor may differ: a CI system hands each shard to whichever machine is free. Another
// release of the suite deals the cases out otherwise.
static bool are_shards_of_one_run(const RunResult *a, const RunResult *b)
{
    return a->shards > 1 && a->shards == b->shards && a->hz == b->hz &&
           g_strcmp0(a->flametest_version, b->flametest_version) == 0 &&
           g_strcmp0(a->profiler_name, b->profiler_name) == 0 &&
           g_strcmp0(a->profiler_version, b->profiler_version) == 0 &&
           g_strcmp0(a->kernel, b->kernel) == 0 && g_strcmp0(a->architecture, b->architecture) == 0;
}

static Column *column_for(GPtrArray *columns, const Source *source)
{
    const RunResult *run = source->run;
    for (guint i = 0; i < columns->len; i++) {
        const Source *first = &g_array_index(((Column *)columns->pdata[i])->sources, Source, 0);
        if (first->group == source->group && are_shards_of_one_run(first->run, run))
            return columns->pdata[i];
    }
    Column *column = g_new0(Column, 1);
    column->sources = g_array_new(FALSE, FALSE, sizeof(Source));
    column->unclaimed = g_ptr_array_new_with_free_func((GDestroyNotify)case_result_free);
    column->detail = g_strdup("");
    column->label = g_strdup(run->profiler_name ? run->profiler_name : "");
    g_ptr_array_add(columns, column);
    return column;
}

// Each facet returns new text, or NULL if the column has none.

static char *version_of(const Column *column)
{
    return g_strdup(column_run(column)->profiler_version);
}

static char *kernel_of(const Column *column)
{
    return g_strdup(column_run(column)->kernel);
}

static char *architecture_of(const Column *column)
{
    return g_strdup(column_run(column)->architecture);
}

static char *rate_of(const Column *column)
{
    unsigned hz = column_run(column)->hz;
    return hz ? g_strdup_printf("%u Hz", hz) : NULL;
}

static char *origin_of(const Column *column)
{
    return g_strdup(g_array_index(column->sources, Source, 0).origin);
}

typedef struct {
    char *(*text_of)(const Column *column);
    bool among_all; // else it is shown only to part columns whose labels are the same so far
} Facet;

static const Facet facets[] = {
    {version_of, false}, {kernel_of, true},  {architecture_of, true},
    {rate_of, false},    {origin_of, false},
};

// The column's text for the facet, if that tells it from another column; else NULL.
static char *distinction(const GPtrArray *columns, const Column *column, const Facet *facet)
{
    g_autofree char *text = facet->text_of(column);
    for (guint i = 0; text && i < columns->len; i++) {
        const Column *other = columns->pdata[i];
        g_autofree char *other_text = facet->text_of(other);
        if ((facet->among_all || strcmp(column->label, other->label) == 0) &&
            g_strcmp0(text, other_text) != 0)
            return g_steal_pointer(&text);
    }
    return NULL;
}

static void add_detail(Column *column, const char *text)
{
    if (!text || !*text)
        return;
    g_autofree char *before = column->detail;
    const char *name = column_run(column)->profiler_name;
    column->detail = g_strconcat(before, *before ? ", " : "", text, NULL);
    g_free(column->label);
    column->label = g_strdup_printf("%s (%s)", name ? name : "", column->detail);
}

static void apply_facet(GPtrArray *columns, const Facet *facet)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < columns->len; i++)
        g_ptr_array_add(texts, distinction(columns, columns->pdata[i], facet));
    for (guint i = 0; i < columns->len; i++)
        add_detail(columns->pdata[i], texts->pdata[i]);
}

// The last resort, for a folder that was given twice.
static void number_twins(GPtrArray *columns)
{
    g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < columns->len; i++) {
        Column *column = columns->pdata[i];
        g_autofree char *number = g_strdup_printf("column %u", i + 1);
        while (g_hash_table_contains(labels, column->label))
            add_detail(column, number);
        g_hash_table_add(labels, column->label);
    }
}

GPtrArray *columns_from_sources(const Source *sources, size_t count)
{
    GPtrArray *columns = g_ptr_array_new_with_free_func(column_free);
    for (size_t i = 0; i < count; i++)
        g_array_append_val(column_for(columns, &sources[i])->sources, sources[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(facets); i++)
        apply_facet(columns, &facets[i]);
    number_twins(columns);
    return columns;
}

// "shard 2/4 is" or "shards 2/4, 3/4 are", for those that came from `least` to `most` times; NULL
// if there are none.
static char *name_shards(const Column *column, unsigned least, unsigned most)
{
    unsigned shards = column_run(column)->shards, found = 0;
    g_autoptr(GString) list = g_string_new(NULL);
    for (unsigned shard = 1; shard <= shards; shard++) {
        unsigned times = 0;
        for (guint i = 0; i < column->sources->len; i++)
            times += g_array_index(column->sources, Source, i).run->shard == shard;
        if (times >= least && times <= most)
            g_string_append_printf(list, "%s%u/%u", found++ ? ", " : "", shard, shards);
    }
    if (found == 0)
        return NULL;
    return g_strdup_printf(found == 1 ? "shard %s is" : "shards %s are", list->str);
}

bool columns_check_shards(const Column *column, GPtrArray *warnings)
{
    g_autofree char *missing = name_shards(column, 0, 0);
    g_autofree char *doubled = name_shards(column, 2, UINT_MAX);
    if (missing)
        g_ptr_array_add(warnings, g_strdup_printf("%s: %s missing, so the column lacks cases and "
                                                  "its scores are partial",
                                                  column->label, missing));
    if (doubled)
        g_ptr_array_add(warnings, g_strdup_printf("%s: %s given more than once; the copies count "
                                                  "as repetitions",
                                                  column->label, doubled));
    return !missing;
}

bool columns_check_runs(const Column *column, GPtrArray *warnings)
{
    bool all_finished = true;
    for (guint i = 0; i < column->sources->len; i++) {
        const RunResult *run = g_array_index(column->sources, Source, i).run;
        g_autofree char *who = run->shards > 1 ? g_strdup_printf("%s, shard %u/%u", column->label,
                                                                 run->shard, run->shards)
                                               : g_strdup(column->label);
        all_finished &= !run->interrupted;
        if (run->interrupted)
            g_ptr_array_add(warnings,
                            g_strdup_printf("%s: the run %s, so it lacks cases", who,
                                            run->failed_fast ? "stopped at its first failure"
                                                             : "was interrupted"));
        for (guint j = 0; j < run->problems->len; j++)
            g_ptr_array_add(warnings,
                            g_strdup_printf("%s: %s", who, (const char *)run->problems->pdata[j]));
    }
    return all_finished;
}
