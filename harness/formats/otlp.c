// OTLP profiles as the collector's file exporter writes them: one bare message, messages that
// each follow their length and may be compressed, or JSON documents one after another.
#include "harness/formats/json.h"
#include "harness/formats/otlp_message.h"
#include "harness/formats/protobuf_json.h"
#include "harness/formats/readers.h"
#include "lib/input/compression.h"
#include "lib/input/encoding.h"

#include <inttypes.h>
#include <string.h>

enum {
    PREFIX_BYTES = 4,
    FIELD_RESOURCE_PROFILES = 1,
    FIELD_DICTIONARY = 2,
};

typedef struct {
    Reader *reader;
    Arena arena;
    OtlpLayout layout; // as the user said, or as the messages so far showed
    bool is_layout_given;
    OtlpContent content;
} Otlp;

static size_t count_fields(Bytes message, uint32_t number)
{
    size_t count = 0;
    for (WireField field; protobuf_next(&message, &field) == WIRE_FIELD;)
        count += field.number == number;
    return count;
}

static bool has_only_submessages(Bytes message)
{
    WireField field;
    WireStatus status;
    while ((status = protobuf_next(&message, &field)) != WIRE_END) {
        if (status == WIRE_INVALID ||
            (field.number && field.type != PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED))
            return false;
        if (status == WIRE_CUT_SHORT)
            break;
    }
    return true;
}

// pprof starts with fields 1 and 2 too, but there 1 holds numbers, 2 recurs and others follow.
static bool is_bare_message(Bytes head)
{
    if (count_fields(head, FIELD_DICTIONARY) > count_fields(head, FIELD_RESOURCE_PROFILES) + 1)
        return false;
    for (WireField field; head.size > 0;) {
        WireStatus status = protobuf_next(&head, &field);
        if (status == WIRE_INVALID || field.number > FIELD_DICTIONARY ||
            field.type != PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED ||
            !has_only_submessages(status == WIRE_FIELD ? field.bytes : head))
            return false;
        if (status == WIRE_CUT_SHORT)
            break;
    }
    return true;
}

static bool is_json_message(Bytes head)
{
    static const char *const keys[] = {"resourceProfiles", "resource_profiles", "dictionary"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (json_detect_key(head, keys[i]))
            return true;
    return false;
}

// No message starts with a byte below that of field 1, and no length of ours with one above.
static bool has_length_prefix(Bytes head)
{
    return head.size > 0 && head.data[0] < (FIELD_RESOURCE_PROFILES << 3);
}

bool otlp_detect(Bytes head)
{
    if (!encoding_may_be_binary(head))
        return is_json_message(head);
    if (!has_length_prefix(head))
        return is_bare_message(head);
    head = bytes_after(head, PREFIX_BYTES);
    WireField first;
    protobuf_next(&(Bytes){head.data, head.size}, &first);
    return compression_detect(head) || json_detect(head) ||
           (first.type == PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED && first.number <= FIELD_DICTIONARY);
}

static bool refuse_old_version(Reader *reader)
{
    return reader_fail(reader, "this is OTLP 1.7 or older; only 1.8 and later can be read");
}

static bool read_json_messages(Otlp *otlp, Bytes text)
{
    Reader *reader = otlp->reader;
    for (size_t line = 1; text.size > 0;) {
        reader_set_part(reader, "the message at line %zu", line);
        json_auto_t *document = json_take_document(reader, &text, &line);
        if (!document)
            return false;
        if (otlp_layout_of_json(document) == OTLP_TOO_OLD)
            return refuse_old_version(reader);
        arena_reset(&otlp->arena);
        const Otlp__ProfilesData *data =
            protobuf_from_json(&otlp->arena, &otlp__profiles_data__descriptor, document);
        if (!data)
            return false;
        if (!data->dictionary && data->n_resource_profiles == 0 && json_object_size(document) > 0 &&
            !json_object_get(document, "resourceProfiles"))
            return reader_fail(reader, "no \"resourceProfiles\", so these are not OTLP profiles");
        if (!otlp_message_add(&otlp->arena, data, OTLP_1_10, &otlp->content))
            return false;
    }
    return true;
}

static bool read_message(Otlp *otlp, Bytes message)
{
    Reader *reader = otlp->reader;
    if (!encoding_may_be_binary(message) && json_detect(message))
        return read_json_messages(otlp, message);
    if (!protobuf_check_bounds(reader, message))
        return false;
    if (count_fields(message, FIELD_DICTIONARY) > 1)
        return reader_fail(reader, "several dictionaries in one message; were two files joined?");
    OtlpLayout shown = otlp_layout_of_encoding(message);
    if (shown == OTLP_TOO_OLD)
        return refuse_old_version(reader);
    if (shown != OTLP_UNKNOWN && otlp->is_layout_given && shown != otlp->layout)
        return reader_fail(reader, "the message is not in that version; use the format 'otlp'");
    arena_reset(&otlp->arena);
    const Otlp__ProfilesData *data =
        protobuf_decode(&otlp->arena, &otlp__profiles_data__descriptor, message);
    if (!data)
        return false;
    if (shown != OTLP_UNKNOWN)
        otlp->layout = shown;
    bool matters = true;
    if (otlp->layout == OTLP_UNKNOWN)
        otlp->layout = otlp_layout_of_content(data, &matters);
    OtlpLayout layout = matters ? otlp->layout : OTLP_1_10;
    if (layout == OTLP_UNKNOWN)
        return reader_fail(reader, "cannot tell the version of OTLP; give the format as "
                                   "'otlp-1.8' (1.8, 1.9) or 'otlp-1.10' (1.10 and later)");
    return otlp_message_add(&otlp->arena, data, layout, &otlp->content);
}

static bool read_compressed_message(Otlp *otlp, Bytes message)
{
    Reader *reader = otlp->reader;
    g_autofree char *name = g_strdup_printf("%s: the message at byte %" PRId64,
                                            input_name(reader->input), reader->offset);
    g_autoptr(Input) input = compression_unwrap(input_from_bytes(name, message));
    Bytes content = input_rest(input, LIMIT_WHOLE_BYTES);
    return input_check(input, &reader->error) && read_message(otlp, content);
}

static bool read_prefixed_messages(Otlp *otlp)
{
    Reader *reader = otlp->reader;
    for (Bytes next; (next = input_peek(reader->input, PREFIX_BYTES)).size > 0;) {
        reader->offset = input_offset(reader->input);
        uint64_t size = 0;
        for (size_t i = 0; i < MIN(next.size, PREFIX_BYTES); i++)
            size = size << 8 | next.data[i];
        if (size > LIMIT_WHOLE_BYTES)
            return reader_refuse(reader, "a message is larger than the limit of %" PRIu64 " MiB",
                                 LIMIT_WHOLE_BYTES / MIB);
        next = input_peek(reader->input, PREFIX_BYTES + size);
        if (next.size < PREFIX_BYTES + size)
            return reader_fail(reader, "the file is cut short in the message that starts here");
        double samples_before = reader->profile->samples;
        Bytes message = {next.data + PREFIX_BYTES, size};
        reader->offset += PREFIX_BYTES;
        if (!reader_check_progress(reader) ||
            !(compression_detect(message) ? read_compressed_message : read_message)(otlp, message))
            return false;
        input_skip(reader->input, PREFIX_BYTES + size);
        if (reader->profile->samples > samples_before)
            reader_saw_sample(reader);
    }
    return true;
}

static bool read_file(Reader *reader, OtlpLayout layout)
{
    Otlp otlp = {.reader = reader, .layout = layout, .is_layout_given = layout != OTLP_UNKNOWN};
    arena_init(&otlp.arena, reader);
    reader->profile->carries = CARRIES_NAMES | CARRIES_MODULES | CARRIES_KERNEL_MARKS;
    Timing *timing = &reader->profile->timing;
    timing->carries_period = timing->carries_times = timing->timestamps_are_dates = true;
    Bytes head = input_peek(reader->input, DETECTION_BYTES);
    reader->offset = json_detect(head) ? -1 : 0;
    bool is_read = has_length_prefix(head)
                       ? read_prefixed_messages(&otlp)
                       : read_message(&otlp, input_rest(reader->input, LIMIT_WHOLE_BYTES));
    arena_clear(&otlp.arena);
    if (is_read && !otlp.content.has_cpu_profile && *otlp.content.other_type)
        return reader_fail(reader, "not a CPU profile: it measures %s", otlp.content.other_type);
    return is_read;
}

bool otlp_read(Reader *reader)
{
    return read_file(reader, OTLP_UNKNOWN);
}

bool otlp_read_1_8(Reader *reader)
{
    return read_file(reader, OTLP_1_8);
}

bool otlp_read_1_10(Reader *reader)
{
    return read_file(reader, OTLP_1_10);
}
