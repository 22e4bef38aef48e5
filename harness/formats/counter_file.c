// A profiler's counters, from our JSON or from Prometheus text.
#include "harness/formats/json.h"
#include "harness/formats/prometheus.h"
#include "harness/formats/readers.h"
#include "lib/input/compression.h"
#include "lib/input/encoding.h"

#include <math.h>
#include <string.h>

#define LARGEST_VALUE 9e18
#define LINE_GROWTH 24 // bytes of memory for a byte of a line, while it is parsed

// A line of the adapter's name map.
typedef struct {
    Series *selector;
    Counter counter;
} Rule;

typedef struct {
    Reader *reader;
    Counters *counters;
    GArray *rules;
    GHashTable *processes; // by pid
} CounterFile;

static void rule_clear(void *data)
{
    series_free(((Rule *)data)->selector);
}

static bool add_rule(CounterFile *file, const char *theirs, const char *ours)
{
    Rule rule;
    if (!counter_from_name(ours, &rule.counter))
        return reader_fail(file->reader, "the name map leads to '%s', which is no counter", ours);
    const char *rest = theirs;
    rule.selector = series_parse(&rest);
    // A name in a JSON file need not be one that Prometheus allows.
    if (!rule.selector || *rest) {
        series_free(rule.selector);
        if (strchr(theirs, '{'))
            return reader_fail(file->reader, "the name map's '%s' is not NAME{LABEL=\"VALUE\",...}",
                               theirs);
        rule.selector = series_new(theirs);
    }
    g_array_append_val(file->rules, rule);
    file->counters->zero_if_absent[rule.counter] = true;
    return true;
}

static bool add_rules(CounterFile *file, GHashTable *name_map)
{
    GHashTableIter entries;
    gpointer theirs, ours;
    if (name_map)
        for (g_hash_table_iter_init(&entries, name_map);
             g_hash_table_iter_next(&entries, &theirs, &ours);)
            if (!add_rule(file, theirs, ours))
                return false;
    return true;
}

static bool add_value(CounterFile *file, CounterSet *set, Counter counter, double value)
{
    bool is_maximum = counter == COUNTER_PROC_PARSE_USEC_MAX;
    if (!(value >= 0 && value + (is_maximum ? 0 : set->value[counter]) <= LARGEST_VALUE))
        return reader_fail(file->reader, "%g is no value for the counter %s", value,
                           counter_name(counter));
    uint64_t amount = llround(value);
    counter_set_add(set, counter, is_maximum ? amount - MIN(amount, set->value[counter]) : amount);
    return true;
}

// Marks the counters that a series counts toward: those that the name map gives it, or else the
// one of ours that it is named after. Returns whether there is any.
static bool find_counters(CounterFile *file, const Series *series, bool wanted[COUNTER_COUNT])
{
    bool found = false;
    for (guint i = 0; i < file->rules->len; i++) {
        const Rule *rule = &g_array_index(file->rules, Rule, i);
        if (series_matches(series, rule->selector))
            found = wanted[rule->counter] = true;
    }
    for (Counter counter = 0; counter < COUNTER_COUNT && !found; counter++)
        if (series_is_named(series, counter_name(counter)))
            found = wanted[counter] = true;
    return found;
}

static bool add_values(CounterFile *file, CounterSet *set, const bool *wanted, double value)
{
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        if (wanted[counter] && !add_value(file, set, counter, value))
            return false;
    return true;
}

static ProcessCounters *add_process(CounterFile *file, int32_t pid, const char *comm)
{
    if (!reader_spend(file->reader, 2 * sizeof(ProcessCounters) + (comm ? strlen(comm) : 0)))
        return NULL;
    return counters_add_process(file->counters, pid, comm);
}

static bool read_json_set(CounterFile *file, json_t *object, CounterSet *set)
{
    if (object && !json_is_object(object))
        return reader_fail(file->reader, "expected an object of counters");
    const char *name;
    json_t *value;
    json_object_foreach (object, name, value) {
        if (!json_is_number(value))
            return reader_fail(file->reader, "the value of '%.80s' is not a number", name);
        bool wanted[COUNTER_COUNT] = {0};
        if (find_counters(file, &(Series){.name = (char *)name}, wanted) &&
            !add_values(file, set, wanted, json_number_value(value)))
            return false;
    }
    return true;
}

static bool read_json_process(CounterFile *file, json_t *entry)
{
    json_int_t pid = json_integer_value(json_object_get(entry, "pid"));
    json_t *set = json_object_get(entry, "counters");
    if (pid <= 0 || pid > INT32_MAX || !set)
        return reader_fail(file->reader, "expected an object with a \"pid\" and \"counters\"");
    ProcessCounters *process =
        add_process(file, pid, json_string_value(json_object_get(entry, "comm")));
    return process && read_json_set(file, set, &process->counters);
}

static bool read_json(CounterFile *file)
{
    Reader *reader = file->reader;
    json_auto_t *root = json_read(reader, reader->input, LIMIT_COUNTERS_BYTES);
    if (!root)
        return false;
    json_t *version = json_object_get(root, "version"), *global = json_object_get(root, "global");
    json_t *processes = json_object_get(root, "processes"), *entry;
    if (!global && !processes)
        return reader_fail(reader, "not a counters file: it has no \"global\" or \"processes\"");
    if (version && json_number_value(version) != 1)
        return reader_fail(reader, "only \"version\": 1 of a counters file can be read");
    if (processes && !json_is_array(processes))
        return reader_fail(reader, "\"processes\" is not an array");
    size_t index;
    json_array_foreach (processes, index, entry) {
        reader_set_part(reader, "processes[%zu]", index);
        if (!read_json_process(file, entry))
            return false;
    }
    reader_set_part(reader, "global");
    return read_json_set(file, global, &file->counters->global);
}

// The set of the process that the labels name, or else the global one.
static CounterSet *set_of_series(CounterFile *file, const Series *series)
{
    Stack owner = series_owner(series);
    if (owner.pid == 0)
        return &file->counters->global;
    ProcessCounters *process = g_hash_table_lookup(file->processes, GINT_TO_POINTER(owner.pid));
    if (!process && (process = add_process(file, owner.pid, owner.thread_name)))
        g_hash_table_insert(file->processes, GINT_TO_POINTER(owner.pid), process);
    return process ? &process->counters : NULL;
}

static bool read_prometheus_line(CounterFile *file, const char *line)
{
    const char *rest = line;
    g_autoptr(Series) series = series_parse(&rest);
    double value;
    if (!series || !series_parse_value(rest, &value))
        return reader_reject_line(file->reader, line,
                                  "counters as JSON, or as NAME{LABEL=\"VALUE\",...} NUMBER");
    bool wanted[COUNTER_COUNT] = {0};
    if (!find_counters(file, series, wanted))
        return true;
    CounterSet *set = set_of_series(file, series);
    return set && add_values(file, set, wanted, value);
}

static bool read_prometheus(CounterFile *file)
{
    file->reader->name_ends = "\"";
    size_t length;
    for (char *line; (line = reader_line(file->reader, &length));) {
        g_strstrip(line);
        if (!*line || *line == '#')
            continue;
        if (!reader_spend(file->reader, LINE_GROWTH * length) || !read_prometheus_line(file, line))
            return false;
        budget_refund(&file->reader->budget, LINE_GROWTH * length);
    }
    return true;
}

Counters *formats_read_counters_from(Input *raw, GHashTable *name_map, GError **error)
{
    g_autoptr(Input) input = encoding_normalize(compression_unwrap(raw));
    g_auto(Reader) reader;
    reader_init(&reader, input, NULL);
    g_autoptr(Counters) counters = counters_new();
    g_autoptr(GArray) rules = g_array_new(false, false, sizeof(Rule));
    g_array_set_clear_func(rules, rule_clear);
    g_autoptr(GHashTable) processes = g_hash_table_new(NULL, NULL);

    CounterFile file = {&reader, counters, rules, processes};
    if (add_rules(&file, name_map))
        (json_detect(input_peek(input, DETECTION_BYTES)) ? read_json : read_prometheus)(&file);
    return reader_finish(&reader, error) ? g_steal_pointer(&counters) : NULL;
}

Counters *formats_read_counters(const char *path, GHashTable *name_map, GError **error)
{
    Input *input = input_open(path, error);
    return input ? formats_read_counters_from(input, name_map, error) : NULL;
}
