// speedscope's own format: shared frames, and for each thread its samples or its calls and returns.
#include "harness/formats/json.h"
#include "harness/formats/measures.h"
#include "harness/formats/readers.h"
#include "harness/formats/weights.h"

#include <string.h>

typedef struct {
    Reader *reader;
    const GPtrArray *frames;
    uint64_t unit_ns; // 0 if the weights are counts
} Thread;

bool speedscope_detect(Bytes head)
{
    return json_detect_key(head, "profiles");
}

static bool read_frames(Reader *reader, const json_t *entries, GPtrArray *frames)
{
    for (size_t i = 0; i < json_array_size(entries); i++) {
        reader_set_part(reader, "shared.frames[%zu]", i);
        json_t *entry = json_array_get(entries, i);
        json_int_t line = json_integer_value(json_object_get(entry, "line"));
        Frame written = {
            .function = json_string_value(json_object_get(entry, "name")),
            .file = json_string_value(json_object_get(entry, "file")),
            .line = line > 0 && line <= INT32_MAX ? line : 0,
        };
        if (!written.function)
            return reader_fail(reader, "a frame needs a name");
        const Frame *frame = reader_frame(reader, &written);
        if (!frame)
            return false;
        g_ptr_array_add(frames, (gpointer)frame);
    }
    return true;
}

static const Frame *frame_at(const Thread *thread, const json_t *index)
{
    if (json_is_integer(index) && (uint64_t)json_integer_value(index) < thread->frames->len)
        return thread->frames->pdata[json_integer_value(index)];
    reader_fail(thread->reader, "it refers to a frame that shared.frames does not have");
    return NULL;
}

static bool add_weight(const Thread *thread, double weight)
{
    Reader *reader = thread->reader;
    if (weight < 0)
        return reader_fail(reader, "a weight is negative, or an event is out of order");
    Stack sample = {.count = weight};
    if (thread->unit_ns)
        weights_set_time(reader, &sample, weight * (double)thread->unit_ns);
    else
        weights_settle(reader);
    return reader_add(reader, sample, ROOT_FIRST);
}

static bool read_samples(const Thread *thread, const json_t *entry)
{
    json_t *samples = json_object_get(entry, "samples"),
           *weights = json_object_get(entry, "weights");
    if (!json_is_array(samples) || json_array_size(samples) != json_array_size(weights))
        return reader_fail(thread->reader, "it needs arrays of samples and of as many weights");
    for (size_t i = 0; i < json_array_size(samples); i++) {
        json_t *stack = json_array_get(samples, i), *weight = json_array_get(weights, i);
        if (!json_is_array(stack) || !json_is_number(weight))
            return reader_fail(thread->reader, "sample %zu needs an array and a number", i);
        for (size_t j = 0; j < json_array_size(stack); j++)
            if (!reader_push(thread->reader, frame_at(thread, json_array_get(stack, j))))
                return false;
        if (!add_weight(thread, json_number_value(weight)))
            return false;
    }
    return true;
}

static bool read_events(const Thread *thread, const json_t *entry)
{
    json_t *events = json_object_get(entry, "events");
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    double last = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        const char *type = json_string_value(json_object_get(event, "type"));
        const Frame *frame = frame_at(thread, json_object_get(event, "frame"));
        double at = json_number_value(json_object_get(event, "at"));
        if (!frame || (open->len > 0 && at != last &&
                       !(reader_push_all(thread->reader, (const Frame **)open->pdata, open->len) &&
                         add_weight(thread, at - last))))
            return false;
        last = at;
        if (g_strcmp0(type, "O") == 0)
            g_ptr_array_add(open, (gpointer)frame);
        else if (g_strcmp0(type, "C") == 0 && open->len > 0 && open->pdata[open->len - 1] == frame)
            g_ptr_array_remove_index(open, open->len - 1);
        else
            return reader_fail(thread->reader,
                               "event %zu neither opens a frame nor closes the innermost", i);
    }
    return (json_is_array(events) && open->len == 0) ||
           reader_fail(thread->reader, "it needs events that close each frame which they open");
}

static bool read_thread(Reader *reader, const json_t *entry, const GPtrArray *frames)
{
    const char *type = json_string_value(json_object_get(entry, "type"));
    const char *unit = json_string_value(json_object_get(entry, "unit"));
    Thread thread = {reader, frames, unit ? measures_unit_ns(unit) : 0};
    if (unit && !thread.unit_ns && strcmp(unit, "none") != 0)
        return reader_fail(reader, "not a CPU profile: it measures '%.40s'", unit);
    if (g_strcmp0(type, "sampled") == 0)
        return read_samples(&thread, entry);
    return g_strcmp0(type, "evented") == 0
               ? read_events(&thread, entry)
               : reader_fail(reader, "its type must be \"sampled\" or \"evented\"");
}

bool speedscope_read(Reader *reader)
{
    json_auto_t *root = json_read(reader, reader->input, LIMIT_WHOLE_BYTES);
    if (!root)
        return false;
    json_t *threads = json_object_get(root, "profiles");
    json_t *entries = json_object_get(json_object_get(root, "shared"), "frames");
    if (!json_is_array(threads) || !json_is_array(entries))
        return reader_fail(reader, "speedscope's format has arrays profiles and shared.frames");
    g_autoptr(GPtrArray) frames = g_ptr_array_new();
    if (!read_frames(reader, entries, frames))
        return false;
    reader->profile->carries = CARRIES_NAMES;
    for (size_t i = 0; i < json_array_size(threads); i++) {
        reader_set_part(reader, "profiles[%zu]", i);
        if (!read_thread(reader, json_array_get(threads, i), frames))
            return false;
    }
    return true;
}
