// A profiler's counters, from our JSON or from Prometheus text.
#include "harness/formats/counter_map.h"
#include "harness/formats/formats.h"
#include "harness/formats/json.h"
#include "harness/formats/readers.h"
#include "lib/input/compression.h"
#include "lib/input/encoding.h"

#include <math.h>
#include <string.h>

#define LARGEST_VALUE 9e18
#define SERIES_BYTES 128 // of memory for one, besides its name
#define LINE_GROWTH 24   // bytes of memory for a byte of a line, while it is parsed

typedef struct {
    Reader *reader;
    Counters *counters;
    CounterMap *map;
    GHashTable *processes; // by pid
} CounterFile;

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

// `name` tells the series from the others of its process.
static bool add_values(CounterFile *file, CounterSet *set, int32_t pid, const char *name,
                       const bool *wanted, double value)
{
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++) {
        if (!wanted[counter])
            continue;
        if (!add_value(file, set, counter, value) ||
            !reader_spend(file->reader, SERIES_BYTES + strlen(name)))
            return false;
        counters_note_series(file->counters, name, pid, counter, value);
    }
    return true;
}

static ProcessCounters *add_process(CounterFile *file, int32_t pid, const char *comm)
{
    if (!reader_spend(file->reader, 2 * sizeof(ProcessCounters) + (comm ? strlen(comm) : 0)))
        return NULL;
    return counters_add_process(file->counters, pid, comm);
}

// Reads `key` of an object, which gives one of `words` to each of some counters, as their indices.
static bool read_words(CounterFile *file, json_t *parent, const char *key, const char *const *words,
                       unsigned *indices)
{
    json_t *object = json_object_get(parent, key), *value;
    if (object && !json_is_object(object))
        return reader_fail(file->reader, "\"%s\" is not an object", key);
    const char *name;
    json_object_foreach (object, name, value) {
        unsigned index = 0;
        while (words[index] && g_strcmp0(words[index], json_string_value(value)) != 0)
            index++;
        if (!words[index]) {
            g_autofree char *choice = g_strjoinv(", ", (char **)words);
            return reader_fail(file->reader, "\"%s\" of '%.80s' is none of %s", key, name, choice);
        }
        Counter counter;
        if (counter_from_name(name, &counter))
            indices[counter] = index;
    }
    return true;
}

static bool read_json_set(CounterFile *file, json_t *object, int32_t pid, CounterSet *set)
{
    if (object && !json_is_object(object))
        return reader_fail(file->reader, "expected an object of counters");
    const char *name;
    json_t *value;
    json_object_foreach (object, name, value) {
        if (!json_is_number(value))
            return reader_fail(file->reader, "the value of '%.80s' is not a number", name);
        bool wanted[COUNTER_COUNT] = {0};
        double number = json_number_value(value);
        if (counter_map_take(file->map, &(Series){.name = (char *)name}, number, wanted) &&
            !add_values(file, set, pid, name, wanted, number))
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
    return process && read_json_set(file, set, process->pid, &process->counters) &&
           read_words(file, entry, "in_doubt", counter_doubt_names, process->counters.doubt);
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
    Counters *counters = file->counters;
    if (!read_json_set(file, global, 0, &counters->global))
        return false;
    // The rise between two pages has zeros that they had not, so it says what they showed.
    if (!json_object_get(root, "if_absent"))
        counter_map_conclude(file->map, counters);
    return read_words(file, root, "if_absent", absence_names, counters->absence) &&
           read_words(file, root, "in_doubt", counter_doubt_names, counters->global.doubt);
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
    if (!counter_map_take(file->map, series, value, wanted))
        return true;
    CounterSet *set = set_of_series(file, series);
    g_autofree char *name = g_strndup(line, rest - line);
    return set && add_values(file, set, series_owner(series).pid, name, wanted, value);
}

static bool read_prometheus(CounterFile *file)
{
    file->reader->name_ends = "\"";
    size_t length;
    for (char *line; (line = reader_line(file->reader, &length));) {
        g_strstrip(line);
        if (*line == '#')
            counter_map_take_comment(file->map, line);
        if (!*line || *line == '#')
            continue;
        if (!reader_spend(file->reader, LINE_GROWTH * length) || !read_prometheus_line(file, line))
            return false;
        budget_refund(&file->reader->budget, LINE_GROWTH * length);
    }
    counter_map_conclude(file->map, file->counters);
    return true;
}

Counters *formats_read_counters_from(Input *raw, GHashTable *name_map, GError **error)
{
    g_autoptr(Input) input = encoding_normalize(compression_unwrap(raw));
    g_auto(Reader) reader;
    reader_init(&reader, input, NULL);
    g_autoptr(Counters) counters = counters_new();
    g_autoptr(CounterMap) map = counter_map_new(name_map, &reader);
    g_autoptr(GHashTable) processes = g_hash_table_new(NULL, NULL);

    CounterFile file = {&reader, counters, map, processes};
    if (map)
        (json_detect(input_peek(input, DETECTION_BYTES)) ? read_json : read_prometheus)(&file);
    return reader_finish(&reader, error) ? g_steal_pointer(&counters) : NULL;
}

Counters *formats_read_counters(const char *path, GHashTable *name_map, GError **error)
{
    Input *input = input_open(path, error);
    return input ? formats_read_counters_from(input, name_map, error) : NULL;
}
