#include "harness/formats/counter_map.h"

#include <string.h>

// What some series of a page have shown.
typedef struct {
    bool any, any_zero;
} Seen;

typedef struct {
    Series *selector;
    Counter counter;
    Seen family; // the series of its name, whatever their labels
    bool has_lookalike;
} Rule;

struct CounterMap {
    GArray *rules;
    Seen counted; // the series that lead to a counter of ours
    bool has_series;
    bool has_namespace; // two of the map's names start with the same word
    bool prints_zero;   // in a counter of the profiler's that leads to none of ours
    char *no_counter;   // the family that the page last declared to be of another type
};

static void rule_clear(void *data)
{
    series_free(((Rule *)data)->selector);
}

static bool share_first_word(const char *one, const char *other)
{
    size_t length = strcspn(one, "_.:");
    return length == strcspn(other, "_.:") && strncmp(one, other, length) == 0;
}

static bool is_in_namespace(const CounterMap *map, const char *name)
{
    for (guint i = 0; i < map->rules->len; i++)
        if (share_first_word(name, g_array_index(map->rules, Rule, i).selector->name))
            return true;
    return false;
}

static bool add_rule(CounterMap *map, Reader *reader, const char *theirs, const char *ours)
{
    Rule rule = {0};
    if (!counter_from_name(ours, &rule.counter))
        return reader_fail(reader, "the name map leads to '%s', which is no counter", ours);
    const char *rest = theirs;
    rule.selector = series_parse(&rest);
    // A name in a JSON file need not be one that Prometheus allows.
    if (!rule.selector || *rest) {
        series_free(rule.selector);
        if (strchr(theirs, '{'))
            return reader_fail(reader, "the name map's '%s' is not NAME{LABEL=\"VALUE\",...}",
                               theirs);
        rule.selector = series_new(theirs);
    }
    map->has_namespace |= is_in_namespace(map, rule.selector->name);
    g_array_append_val(map->rules, rule);
    return true;
}

CounterMap *counter_map_new(GHashTable *names, Reader *reader)
{
    g_autoptr(CounterMap) map = g_new0(CounterMap, 1);
    map->rules = g_array_new(false, false, sizeof(Rule));
    g_array_set_clear_func(map->rules, rule_clear);
    GHashTableIter entries;
    gpointer theirs, ours;
    if (names)
        for (g_hash_table_iter_init(&entries, names);
             g_hash_table_iter_next(&entries, &theirs, &ours);)
            if (!add_rule(map, reader, theirs, ours))
                return NULL;
    return g_steal_pointer(&map);
}

void counter_map_free(CounterMap *map)
{
    if (!map)
        return;
    g_array_unref(map->rules);
    g_free(map->no_counter);
    g_free(map);
}

static void see(Seen *seen, double value)
{
    seen->any = true;
    seen->any_zero |= value == 0;
}

// An exporter's namespace, as in otelcol_NAME.
static bool is_named_with_prefix(const Series *series, const char *name)
{
    for (char *at = series->name; (at = strpbrk(at, "_.:"));)
        if (series_is_named(&(Series){.name = ++at}, name))
            return true;
    return false;
}

void counter_map_take_comment(CounterMap *map, const char *line)
{
    g_auto(GStrv) words = g_strsplit(line, " ", 5);
    if (g_strv_length(words) != 4 || !g_str_equal(words[1], "TYPE"))
        return;
    const char *const others[] = {"gauge", "histogram", "summary", NULL};
    g_free(map->no_counter);
    map->no_counter = g_strv_contains(others, words[3]) ? g_strdup(words[2]) : NULL;
}

// A page also has gauges, and the series of a collector or a client library, with their own habits.
static bool is_profilers_counter(const CounterMap *map, const Series *series)
{
    return !(map->no_counter && g_str_has_prefix(series->name, map->no_counter)) &&
           (!map->has_namespace || is_in_namespace(map, series->name));
}

bool counter_map_take(CounterMap *map, const Series *series, double value,
                      bool wanted[COUNTER_COUNT])
{
    map->has_series = true;
    bool found = false;
    for (guint i = 0; i < map->rules->len; i++) {
        Rule *rule = &g_array_index(map->rules, Rule, i);
        if (series_is_named(series, rule->selector->name))
            see(&rule->family, value);
        if (series_matches(series, rule->selector))
            found = wanted[rule->counter] = true;
    }
    for (Counter counter = 0; counter < COUNTER_COUNT && !found; counter++)
        if (series_is_named(series, counter_name(counter)))
            found = wanted[counter] = true;
    if (found)
        see(&map->counted, value);
    else if (value == 0 && is_profilers_counter(map, series))
        map->prints_zero = true;
    for (guint i = 0; i < map->rules->len && !found; i++) {
        Rule *rule = &g_array_index(map->rules, Rule, i);
        rule->has_lookalike |= is_named_with_prefix(series, rule->selector->name);
    }
    return found;
}

// A page that has counters, and none of them 0, is of a profiler that leaves zeros out. A client
// library may do that for series with labels only, so the rule's own family says most.
static bool leaves_zeros_out(const CounterMap *map, const Rule *rule)
{
    if (rule->family.any)
        return !rule->family.any_zero;
    return map->counted.any && !map->counted.any_zero && !map->prints_zero;
}

void counter_map_conclude(const CounterMap *map, Counters *counters)
{
    Absence *absence = counters->absence;
    for (guint i = 0; i < map->rules->len; i++) {
        const Rule *rule = &g_array_index(map->rules, Rule, i);
        absence[rule->counter] = MAX(absence[rule->counter],
                                     leaves_zeros_out(map, rule) ? ABSENCE_ZERO : ABSENCE_UNKNOWN);
        if (rule->has_lookalike && !rule->family.any)
            counters->global.doubt[rule->counter] = DOUBT_RENAMED;
    }
    for (Counter counter = 0; counter < COUNTER_COUNT && !map->has_series; counter++)
        counters->global.doubt[counter] = DOUBT_EMPTY;
}
