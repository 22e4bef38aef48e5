#include "harness/formats/reader.h"

#include "harness/formats/frame_names.h"

#include <inttypes.h>
#include <string.h>

enum {
    ENTRY_BYTES = 64, // what the allocator and a hash table add to each thing stored
    QUOTED_CHARACTERS = 60,
};

void reader_init(Reader *reader, Input *input, const char *path)
{
    *reader = (Reader){
        .input = input,
        .path = path,
        .name_ends = "",
        .profile = profile_new(),
        .frames = g_ptr_array_new(),
        .offset = -1,
        .frames_by_text = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .paid_for = g_hash_table_new(NULL, NULL),
    };
}

void reader_clear(Reader *reader)
{
    g_clear_pointer(&reader->profile, profile_free);
    g_clear_pointer(&reader->frames, g_ptr_array_unref);
    g_clear_pointer(&reader->frames_by_text, g_hash_table_unref);
    g_clear_pointer(&reader->paid_for, g_hash_table_unref);
    g_clear_error(&reader->error);
}

bool reader_finish(Reader *reader, GError **error)
{
    if (input_check(reader->input, &reader->error) && !reader->error)
        return true;
    g_propagate_error(error, g_steal_pointer(&reader->error));
    return false;
}

G_GNUC_PRINTF(3, 0)
static void set_error(Reader *reader, ErrorCode code, const char *format, va_list arguments)
{
    if (reader->error)
        return;
    g_autoptr(GString) message = g_string_new(input_name(reader->input));
    if (input_line_number(reader->input) > 0)
        g_string_append_printf(message, ":%zu", input_line_number(reader->input));
    else if (reader->offset >= 0)
        g_string_append_printf(message, ": byte %" PRId64, reader->offset);
    g_string_append_printf(message, ": %s%s", reader->part, *reader->part ? ": " : "");
    g_string_append_vprintf(message, format, arguments);
    g_set_error_literal(&reader->error, FLAMETEST_ERROR, code, message->str);
}

bool reader_fail(Reader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(reader, ERROR_INPUT, format, arguments);
    va_end(arguments);
    return false;
}

bool reader_refuse(Reader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(reader, ERROR_LIMIT, format, arguments);
    va_end(arguments);
    return false;
}

bool reader_reject_line(Reader *reader, const char *line, const char *expected)
{
    line += strspn(line, SCAN_BLANKS);
    return reader_fail(
        reader, "%sexpected %s, but found '%.*s%s'",
        input_line_ended(reader->input) ? "" : "the file seems cut short: ", expected,
        QUOTED_CHARACTERS, line, strlen(line) > QUOTED_CHARACTERS ? "..." : "");
}

void reader_set_part(Reader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(reader->part, sizeof reader->part, format, arguments);
    va_end(arguments);
}

bool reader_spend(Reader *reader, uint64_t bytes)
{
    g_autoptr(GError) cause = NULL;
    return budget_spend(&reader->budget, bytes, &cause) ||
           reader_refuse(reader, "%s", cause->message);
}

bool reader_check_progress(Reader *reader)
{
    uint64_t idle_bytes = input_offset(reader->input) - reader->last_sample_offset;
    return idle_bytes <= LIMIT_IDLE_BYTES + reader->shortened_bytes ||
           reader_refuse(reader, "more than the limit of %d MiB without a sample",
                         LIMIT_IDLE_BYTES >> 20);
}

char *reader_line(Reader *reader, size_t *length)
{
    if (!reader_check_progress(reader))
        return NULL;
    uint64_t start = input_offset(reader->input);
    char *line = input_line(reader->input, reader->name_ends, length);
    if (line && *length > LIMIT_NAME_BYTES)
        reader->shortened_bytes += input_offset(reader->input) - start - *length;
    return line;
}

void reader_saw_sample(Reader *reader)
{
    reader->last_sample_offset = input_offset(reader->input);
    reader->shortened_bytes = 0;
}

static size_t length_of(const char *text)
{
    return text ? strlen(text) : 0;
}

// Messages and threads describe the same frames again and again, but each is stored only once.
static const void *pay_once(Reader *reader, const void *stored, size_t spent)
{
    if (!g_hash_table_add(reader->paid_for, (gpointer)stored))
        budget_refund(&reader->budget, spent);
    return stored;
}

// lightswitch says what kind an id is. Only one that a file can be found by is kept.
static const char *clean_build_id(const char *id)
{
    if (length_of(id) == 0 || strcmp(id, "UNKNOWN") == 0 || g_str_has_prefix(id, "go-") ||
        g_str_has_prefix(id, "sha256-"))
        return NULL;
    return g_str_has_prefix(id, "gnu-") ? id + strlen("gnu-") : id;
}

const Module *reader_module(Reader *reader, const Module *module)
{
    Module clean = *module;
    clean.build_id = clean_build_id(module->build_id);
    size_t size =
        sizeof clean + 2 * ENTRY_BYTES + length_of(clean.path) + length_of(clean.build_id);
    if (!reader_spend(reader, size))
        return NULL;
    return pay_once(reader, profile_module(reader->profile, &clean), size);
}

const Frame *reader_frame(Reader *reader, const Frame *frame)
{
    // The name is stored, and for a moment there is a second copy to clean.
    size_t size =
        sizeof *frame + 2 * (ENTRY_BYTES + length_of(frame->function)) + length_of(frame->file);
    if (!reader_spend(reader, size))
        return NULL;
    g_autofree char *name = g_strdup(frame->function);
    Frame clean = *frame;
    Module named_module;
    frame_names_clean(&clean, name, &named_module);
    if (clean.function)
        limits_shorten(name, strlen(name), LIMIT_NAME_BYTES);
    return pay_once(reader, profile_frame(reader->profile, &clean), size);
}

const Frame *reader_frame_of_text(Reader *reader, char *text, FrameParser parse)
{
    const Frame *frame = g_hash_table_lookup(reader->frames_by_text, text);
    if (frame || !reader_spend(reader, ENTRY_BYTES + 2 * strlen(text)))
        return frame;
    g_autofree char *key = g_strdup(text);
    frame = parse(reader, text);
    if (frame)
        g_hash_table_insert(reader->frames_by_text, g_steal_pointer(&key), (gpointer)frame);
    return frame;
}

bool reader_push(Reader *reader, const Frame *frame)
{
    if (!frame)
        return false;
    if (reader->frames->len == LIMIT_STACK_DEPTH)
        return reader_refuse(reader, "a stack is deeper than the limit of %d frames",
                             LIMIT_STACK_DEPTH);
    if (++reader->frames_seen > LIMIT_FRAMES)
        return reader_refuse(reader, "the samples hold more than the limit of %" PRIu64 " frames",
                             LIMIT_FRAMES);
    g_ptr_array_add(reader->frames, (gpointer)frame);
    return true;
}

bool reader_push_all(Reader *reader, const Frame *const *frames, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!reader_push(reader, frames[i]))
            return false;
    return true;
}

static void reverse(GPtrArray *frames)
{
    for (guint i = 0; i < frames->len / 2; i++) {
        gpointer frame = frames->pdata[i];
        frames->pdata[i] = frames->pdata[frames->len - 1 - i];
        frames->pdata[frames->len - 1 - i] = frame;
    }
}

bool reader_add(Reader *reader, Stack sample, FrameOrder order)
{
    if (!(sample.count >= 0 && sample.count <= LIMIT_COUNT))
        return reader_fail(reader, "a count of %g samples is not between 0 and %g", sample.count,
                           LIMIT_COUNT);
    if (order == LEAF_FIRST)
        reverse(reader->frames);
    sample.frames = (const Frame *const *)reader->frames->pdata;
    sample.depth = reader->frames->len;
    guint known_stacks = reader->profile->stacks->len;
    if (sample.count > 0)
        profile_add(reader->profile, &sample);
    g_ptr_array_set_size(reader->frames, 0);
    reader_saw_sample(reader);
    return reader->profile->stacks->len == known_stacks ||
           reader_spend(reader, sizeof sample + ENTRY_BYTES + length_of(sample.thread_name) +
                                    sample.depth * sizeof *sample.frames);
}

bool reader_add_interval(Reader *reader, const Interval *interval)
{
    return reader_spend(reader, 2 * sizeof *interval) &&
           g_array_append_vals(reader->profile->timing.intervals, interval, 1);
}
