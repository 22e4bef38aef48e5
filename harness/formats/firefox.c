// The Firefox profiler's processed profile, as samply and lightswitch write it.
#include "harness/formats/firefox_tables.h"
#include "harness/formats/json.h"
#include "harness/formats/readers.h"

#include <math.h>
#include <string.h>

#define NS_PER_MS 1e6

typedef struct {
    Reader *reader;
    FirefoxTables *tables;
    json_t *stacks, *weights, *cpu_deltas, *times, *time_deltas;
    bool measures_cpu; // some row has a CPU time, so a zero means what it says
    double weight_per_sample;
} Thread;

// A number, or from version 47 a string, to which samply adds ".1" when an id recurs.
static int32_t get_id(json_t *thread, const char *key)
{
    json_t *id = json_object_get(thread, key);
    if (json_is_string(id))
        return scan_id(json_string_value(id));
    return json_integer_value(id) <= INT32_MAX ? MAX(json_integer_value(id), 0) : 0;
}

static double weight_of(const Thread *thread, size_t row)
{
    json_t *weight = json_array_get(thread->weights, row);
    return json_is_number(weight) ? json_number_value(weight) / thread->weight_per_sample : 1;
}

// A thread's first row has no CPU time only because there is nothing to measure it from.
static bool used_no_cpu(const Thread *thread, size_t row)
{
    json_t *delta = json_array_get(thread->cpu_deltas, row);
    return json_is_number(delta) && json_number_value(delta) == 0 &&
           (weight_of(thread, row) > 1 || (row > 0 && thread->measures_cpu));
}

// samply writes a sleep as one row that takes the CPU time before it, and one for all the rest.
static bool is_off_cpu(const Thread *thread, size_t row)
{
    json_t *stack = json_array_get(thread->stacks, row);
    return used_no_cpu(thread, row) ||
           (used_no_cpu(thread, row + 1) &&
            json_equal(stack, json_array_get(thread->stacks, row + 1))) ||
           (json_is_integer(stack) &&
            g_ascii_strcasecmp(firefox_tables_category(thread->tables, json_integer_value(stack)),
                               "idle") == 0);
}

static int64_t ns_of_ms(double ms)
{
    return llround(CLAMP(ms * NS_PER_MS, -0x1p62, 0x1p62));
}

static bool add_rows(const Thread *thread, Stack sample)
{
    Reader *reader = thread->reader;
    size_t row;
    json_t *stack;
    double time_ms = 0;
    json_array_foreach (thread->stacks, row, stack) {
        json_t *time = json_array_get(thread->times ? thread->times : thread->time_deltas, row);
        time_ms = (thread->times ? 0 : time_ms) + json_number_value(time);
        sample.timestamps =
            (Timestamps){json_is_number(time), ns_of_ms(time_ms), ns_of_ms(time_ms)};
        if (!json_is_null(stack) && !(json_is_integer(stack) && json_integer_value(stack) >= 0))
            return reader_fail(reader, "the stack of row %zu is not an index", row);
        json_t *weight = json_array_get(thread->weights, row);
        if (weight && !json_is_null(weight) && !json_is_number(weight))
            return reader_fail(reader, "the weight of row %zu is not a number", row);
        if (!reader->options.keep_off_cpu && is_off_cpu(thread, row))
            continue;
        sample.count = weight_of(thread, row);
        if ((json_is_integer(stack) &&
             !firefox_tables_push_stack(thread->tables, json_integer_value(stack))) ||
            !reader_add(reader, sample, LEAF_FIRST))
            return false;
    }
    return true;
}

static bool read_thread(Reader *reader, json_t *entry, FirefoxTables *tables)
{
    json_t *samples = json_object_get(entry, "samples"), *delta;
    const char *weight_type = json_string_value(json_object_get(samples, "weightType"));
    Thread thread = {
        .reader = reader,
        .tables = tables,
        .stacks = json_object_get(samples, "stack"),
        .weights = json_object_get(samples, "weight"),
        .cpu_deltas = json_object_get(samples, "threadCPUDelta"),
        .times = json_object_get(samples, "time"),
        .time_deltas = json_object_get(samples, "timeDeltas"),
        .weight_per_sample = 1,
    };
    size_t rows = json_array_size(thread.stacks), row;
    if (!json_is_array(thread.stacks))
        return reader_fail(reader, "no \"samples\" with a column \"stack\"");
    if (json_is_array(thread.weights) && json_array_size(thread.weights) != rows)
        return reader_fail(reader, "the samples have %zu stacks but %zu weights", rows,
                           json_array_size(thread.weights));
    if (g_strcmp0(weight_type, "tracing-ms") == 0 && reader->profile->period_ns > 0)
        thread.weight_per_sample = reader->profile->period_ns / NS_PER_MS;
    else if (weight_type && strcmp(weight_type, "samples") != 0)
        return reader_fail(reader, "not a CPU profile: it measures '%.40s'", weight_type);
    json_array_foreach (thread.cpu_deltas, row, delta)
        thread.measures_cpu |= json_number_value(delta) > 0;

    const char *name = json_string_value(json_object_get(entry, "name"));
    // Old versions of samply gave every main thread the name of Firefox's.
    if (g_strcmp0(name, "GeckoMain") == 0 && json_is_string(json_object_get(entry, "processName")))
        name = json_string_value(json_object_get(entry, "processName"));
    return add_rows(
        &thread,
        (Stack){.pid = get_id(entry, "pid"), .tid = get_id(entry, "tid"), .thread_name = name});
}

static bool read_threads(Reader *reader, json_t *root, json_t *threads)
{
    g_autoptr(Sidecar) sidecar = sidecar_open(reader);
    g_autoptr(FirefoxTables) tables = NULL;
    bool shares_tables = json_object_get(json_object_get(root, "shared"), "frameTable");
    for (size_t i = 0; sidecar && i < json_array_size(threads); i++) {
        reader_set_part(reader, "threads[%zu]", i);
        if (!shares_tables)
            g_clear_pointer(&tables, firefox_tables_free);
        if (!tables)
            tables = firefox_tables_new(reader, root, json_array_get(threads, i), sidecar);
        if (!read_thread(reader, json_array_get(threads, i), tables))
            return false;
    }
    return sidecar != NULL;
}

// lightswitch writes none.
static bool has_libs(json_t *root, json_t *threads)
{
    size_t count = json_array_size(json_object_get(root, "libs"));
    for (size_t i = 0; i < json_array_size(threads); i++)
        count += json_array_size(json_object_get(json_array_get(threads, i), "libs"));
    return count > 0;
}

bool firefox_detect(Bytes head)
{
    return json_detect_key(head, "meta");
}

bool firefox_read(Reader *reader)
{
    json_auto_t *root = json_read(reader, reader->input, LIMIT_WHOLE_BYTES);
    if (!root)
        return false;
    json_t *meta = json_object_get(root, "meta"), *threads = json_object_get(root, "threads");
    if (!json_object_get(meta, "preprocessedProfileVersion"))
        return error_at_line(&reader->error, input_name(reader->input), 1,
                             "this JSON is in no known format: Firefox's processed profile has "
                             "meta.preprocessedProfileVersion");
    if (!json_is_array(threads))
        return reader_fail(reader, "the profile has no array \"threads\"");

    double interval_ms = json_number_value(json_object_get(meta, "interval"));
    if (interval_ms > 0 && interval_ms < INT32_MAX)
        reader->profile->period_ns = llround(interval_ms * NS_PER_MS);
    reader->profile->carries = CARRIES_ALL & ~(has_libs(root, threads) ? 0 : CARRIES_MODULES);
    reader->profile->timing.carries_period = reader->profile->timing.carries_times = true;
    // The rows' times are meant to count from this start, but samply's count from the boot.
    Interval interval = {.start_ns =
                             ns_of_ms(json_number_value(json_object_get(meta, "startTime")))};
    return reader_add_interval(reader, &interval) && read_threads(reader, root, threads);
}
