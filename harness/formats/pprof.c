// pprof's profile.proto. Its fields come in any order and refer to each other, so each kind is
// read in a pass of its own; samples are decoded one at a time and never all held.
#include "harness/formats/labels.h"
#include "harness/formats/pprof_columns.h"
#include "harness/formats/pprof_pruning.h"
#include "harness/formats/protobuf.h"
#include "harness/formats/readers.h"
#include "lib/input/encoding.h"
#include "lib/pprof.pb-c.h"

#include <inttypes.h>
#include <string.h>

enum {
    FIELD_SAMPLE_TYPE = 1,
    FIELD_SAMPLE = 2,
    FIELD_MAPPING = 3,
    FIELD_LOCATION = 4,
    FIELD_FUNCTION = 5,
    FIELD_STRING = 6,
    FIELD_DROP_FRAMES = 7,
    FIELD_KEEP_FRAMES = 8,
    FIELD_START = 9,
    FIELD_DURATION = 10,
    FIELD_PERIOD_TYPE = 11,
    FIELD_PERIOD = 12,
    FIELD_DEFAULT_TYPE = 14,
    FIELD_LAST = 15,
};

// The entries of the tables start with their id, as the key.
typedef struct {
    uint64_t id;
    const Module *module;
} Mapping;

typedef struct {
    uint64_t id;
    const char *name, *file;
} Function;

typedef struct {
    uint64_t id;
    size_t depth;
    const Frame *frames[]; // the innermost first
} Location;

typedef struct {
    Reader *reader;
    Bytes file;
    Arena message, tables;
    GPtrArray *strings;
    PprofColumns columns;
    PprofPruning pruning;
    GHashTable *mappings, *functions, *locations;
    Interval interval;
    int32_t pid;
} Pprof;

bool pprof_detect(Bytes head)
{
    if (!encoding_may_be_binary(head))
        return false;
    WireField field;
    WireStatus status;
    size_t fields = 0;
    for (; (status = protobuf_next(&head, &field)) == WIRE_FIELD && fields < 8; fields++)
        if (field.number > FIELD_LAST)
            return false;
    return fields > 0 && status != WIRE_INVALID;
}

static void pprof_clear(Pprof *pprof)
{
    arena_clear(&pprof->message);
    arena_clear(&pprof->tables);
    g_ptr_array_unref(pprof->strings);
    g_array_unref(pprof->columns.types);
    pprof_pruning_clear(&pprof->pruning);
    g_hash_table_unref(pprof->mappings);
    g_hash_table_unref(pprof->functions);
    g_hash_table_unref(pprof->locations);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pprof, pprof_clear)

typedef bool (*Visit)(Pprof *pprof, const void *message);

// Visits each field of that number: decoded as `type`, or as a WireField if that is NULL.
static bool each(Pprof *pprof, uint32_t number, const ProtobufCMessageDescriptor *type, Visit visit)
{
    Bytes rest = pprof->file;
    WireField field;
    for (size_t offset = 0; protobuf_next(&rest, &field) == WIRE_FIELD;
         offset = pprof->file.size - rest.size) {
        if (field.number != number)
            continue;
        pprof->reader->offset = offset;
        bool is_number = number > FIELD_STRING && number != FIELD_PERIOD_TYPE;
        if ((field.type == PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED) == is_number)
            return reader_fail(pprof->reader, "field %u is not of the type that pprof has", number);
        arena_reset(&pprof->message);
        const void *message = type ? protobuf_decode(&pprof->message, type, field.bytes) : &field;
        if (!message || !visit(pprof, message))
            return false;
    }
    pprof->reader->offset = -1;
    return true;
}

static bool get_string(Pprof *pprof, int64_t index, const char **text)
{
    if (index < 0 || index >= pprof->strings->len)
        return reader_fail(pprof->reader,
                           "string %" PRId64 " is past the table of %u; is the file cut short?",
                           index, pprof->strings->len);
    *text = pprof->strings->pdata[index];
    return true;
}

static const void *look_up(Pprof *pprof, GHashTable *table, const char *kind, uint64_t id)
{
    const void *entry = g_hash_table_lookup(table, &id);
    if (!entry)
        reader_fail(pprof->reader, "there is no %s %" PRIu64 "; is the file cut short?", kind, id);
    return entry;
}

static void *new_entry(Pprof *pprof, GHashTable *table, uint64_t id, size_t size)
{
    uint64_t *entry = arena_alloc(&pprof->tables, size);
    if (!entry || !reader_spend(pprof->reader, 4 * sizeof entry))
        return NULL;
    *entry = id;
    if (g_hash_table_add(table, entry))
        return entry;
    reader_fail(pprof->reader, "the id %" PRIu64 " is used twice; were two files joined?", id);
    return NULL;
}

static bool add_string(Pprof *pprof, const void *message)
{
    Bytes bytes = ((const WireField *)message)->bytes;
    char *text = arena_alloc(&pprof->tables, bytes.size + 1);
    if (!text || !reader_spend(pprof->reader, 2 * sizeof text))
        return false;
    g_ptr_array_add(pprof->strings, memcpy(text, bytes.data, bytes.size));
    return true;
}

static bool get_value_type(Pprof *pprof, const Pprof__ValueType *message, ValueType *value_type)
{
    return get_string(pprof, message->type, &value_type->type) &&
           get_string(pprof, message->unit, &value_type->unit);
}

static bool add_sample_type(Pprof *pprof, const void *message)
{
    ValueType value_type;
    return get_value_type(pprof, message, &value_type) &&
           reader_spend(pprof->reader, 2 * sizeof value_type) &&
           g_array_append_val(pprof->columns.types, value_type);
}

static bool set_period_type(Pprof *pprof, const void *message)
{
    return get_value_type(pprof, message, &pprof->columns.period_type);
}

static bool set_period(Pprof *pprof, const void *message)
{
    pprof->columns.period = ((const WireField *)message)->value;
    return true;
}

static bool get_string_field(Pprof *pprof, const void *message, const char **text)
{
    return get_string(pprof, (int64_t)((const WireField *)message)->value, text);
}

static bool set_default_type(Pprof *pprof, const void *message)
{
    return get_string_field(pprof, message, &pprof->columns.default_type);
}

static bool set_drop_frames(Pprof *pprof, const void *message)
{
    const char *pattern = "";
    return get_string_field(pprof, message, &pattern) &&
           pprof_pruning_compile(pprof->reader, pattern, &pprof->pruning.drop);
}

static bool set_keep_frames(Pprof *pprof, const void *message)
{
    const char *pattern = "";
    return get_string_field(pprof, message, &pattern) &&
           pprof_pruning_compile(pprof->reader, pattern, &pprof->pruning.keep);
}

static bool set_start(Pprof *pprof, const void *message)
{
    pprof->interval.start_ns = ((const WireField *)message)->value;
    return true;
}

static bool set_duration(Pprof *pprof, const void *message)
{
    pprof->interval.duration_ns = ((const WireField *)message)->value;
    return true;
}

static bool add_mapping(Pprof *pprof, const void *data)
{
    const Pprof__Mapping *message = data;
    Module module = {
        .start = message->memory_start,
        .limit = message->memory_limit,
        .file_offset = message->file_offset,
    };
    Mapping *mapping = new_entry(pprof, pprof->mappings, message->id, sizeof *mapping);
    return mapping && get_string(pprof, message->filename, &module.path) &&
           get_string(pprof, message->build_id, &module.build_id) &&
           (mapping->module = reader_module(pprof->reader, &module));
}

static bool add_function(Pprof *pprof, const void *data)
{
    const Pprof__Function *message = data;
    Function *function = new_entry(pprof, pprof->functions, message->id, sizeof *function);
    return function && get_string(pprof, message->filename, &function->file) &&
           get_string(pprof, message->name ? message->name : message->system_name, &function->name);
}

static bool describe_line(Pprof *pprof, const Pprof__Line *line, Frame *frame)
{
    static const Function unnamed;
    const Function *function =
        line->function_id == 0 ? &unnamed
                               : look_up(pprof, pprof->functions, "function", line->function_id);
    if (!function)
        return false;
    frame->function = function->name;
    frame->file = function->file;
    frame->line = line->line;
    return true;
}

static bool add_location(Pprof *pprof, const void *data)
{
    const Pprof__Location *message = data;
    Frame frame = {.address = message->address};
    // Some writers give every location mapping 1, and write no mappings.
    if (message->mapping_id != 0 && g_hash_table_size(pprof->mappings) > 0) {
        const Mapping *mapping = look_up(pprof, pprof->mappings, "mapping", message->mapping_id);
        if (!mapping)
            return false;
        frame.module = mapping->module;
    }
    size_t depth = MAX(message->n_line, 1);
    Location *location = new_entry(pprof, pprof->locations, message->id,
                                   sizeof *location + depth * sizeof *location->frames);
    if (!location)
        return false;
    location->depth = depth;
    for (size_t i = 0; i < depth; i++) {
        frame.flags = i + 1 < depth ? FRAME_INLINED : 0;
        if (i < message->n_line && !describe_line(pprof, message->line[i], &frame))
            return false;
        location->frames[i] = reader_frame(pprof->reader, &frame);
        if (!location->frames[i])
            return false;
        pprof_pruning_note(&pprof->pruning, location->frames[i], frame.function);
    }
    return true;
}

static bool check_values(Pprof *pprof, const Pprof__Sample *sample)
{
    return (sample->n_value == pprof->columns.types->len && sample->n_value > 0) ||
           reader_fail(pprof->reader, "a sample has %zu values, but there are %u sample types",
                       sample->n_value, pprof->columns.types->len);
}

// Alloy gives a kernel module's frames a bare name and an offset. Only their caller gives them
// away.
static bool mark_kernel_modules(Reader *reader)
{
    const Frame **frames = (const Frame **)reader->frames->pdata;
    for (guint i = reader->frames->len; i-- > 1;) {
        const Frame *caller = frames[i], *callee = frames[i - 1];
        if (!(caller->flags & FRAME_KERNEL) || !caller->module || (callee->flags & FRAME_KERNEL) ||
            !callee->module || callee->module->limit != 0 || strpbrk(callee->module->path, "/."))
            continue;
        Frame marked = *callee;
        marked.flags |= FRAME_KERNEL;
        if (!(frames[i - 1] = reader_frame(reader, &marked)))
            return false;
    }
    return true;
}

static bool add_sample(Pprof *pprof, const void *data)
{
    const Pprof__Sample *message = data;
    if (!check_values(pprof, message))
        return false;
    Stack sample = {.pid = pprof->pid};
    pprof_columns_weigh(&pprof->columns, pprof->reader, message->value, &sample);
    for (size_t i = 0; i < message->n_label; i++) {
        const Pprof__Label *label = message->label[i];
        const char *key = "", *text = NULL;
        if (!get_string(pprof, label->key, &key) || !get_string(pprof, label->str, &text))
            return false;
        pprof->reader->profile->carries |= labels_apply(&sample, key, text, label->num);
    }
    for (size_t i = 0; i < message->n_location_id; i++) {
        const Location *location =
            look_up(pprof, pprof->locations, "location", message->location_id[i]);
        if (!location || !reader_push_all(pprof->reader, location->frames, location->depth))
            return false;
    }
    pprof_pruning_apply(&pprof->pruning, pprof->reader->frames);
    return mark_kernel_modules(pprof->reader) && reader_add(pprof->reader, sample, LEAF_FIRST);
}

// parca-agent writes a file for each process, and has its pid only in the name.
static int32_t pid_in_file_name(const char *path)
{
    g_autofree char *name = g_path_get_basename(path ? path : "");
    return g_regex_match_simple("^[0-9]+_.*_[0-9]{19}\\.pb\\.gz$", name, G_REGEX_RAW, 0)
               ? scan_id(name)
               : 0;
}

bool pprof_read(Reader *reader)
{
    g_auto(Pprof) pprof = {
        .reader = reader,
        .file = input_rest(reader->input, LIMIT_WHOLE_BYTES),
        .strings = g_ptr_array_new(),
        .columns = {g_array_new(false, false, sizeof(ValueType)), .period_type = {"", ""},
                    .default_type = ""},
        .pruning = {.dropped = g_hash_table_new(NULL, NULL)},
        .mappings = g_hash_table_new(g_int64_hash, g_int64_equal),
        .functions = g_hash_table_new(g_int64_hash, g_int64_equal),
        .locations = g_hash_table_new(g_int64_hash, g_int64_equal),
        .pid = pid_in_file_name(reader->path),
    };
    arena_init(&pprof.message, reader);
    arena_init(&pprof.tables, reader);
    reader->profile->carries =
        CARRIES_NAMES | CARRIES_MODULES | CARRIES_KERNEL_MARKS | (pprof.pid ? CARRIES_PIDS : 0);
    reader->profile->timing.carries_period = reader->profile->timing.carries_times = true;

    reader->offset = 0;
    if (!protobuf_check_bounds(reader, pprof.file) || !each(&pprof, FIELD_STRING, NULL, add_string))
        return false;
    if (pprof.strings->len == 0)
        return reader_fail(reader, "byte %zu: the file ends with no string table; is it cut short?",
                           pprof.file.size);
    return each(&pprof, FIELD_SAMPLE_TYPE, &pprof__value_type__descriptor, add_sample_type) &&
           each(&pprof, FIELD_PERIOD_TYPE, &pprof__value_type__descriptor, set_period_type) &&
           each(&pprof, FIELD_PERIOD, NULL, set_period) &&
           each(&pprof, FIELD_DEFAULT_TYPE, NULL, set_default_type) &&
           pprof_columns_choose(&pprof.columns, reader) &&
           each(&pprof, FIELD_DROP_FRAMES, NULL, set_drop_frames) &&
           each(&pprof, FIELD_KEEP_FRAMES, NULL, set_keep_frames) &&
           each(&pprof, FIELD_START, NULL, set_start) &&
           each(&pprof, FIELD_DURATION, NULL, set_duration) &&
           reader_add_interval(reader, &pprof.interval) &&
           each(&pprof, FIELD_MAPPING, &pprof__mapping__descriptor, add_mapping) &&
           each(&pprof, FIELD_FUNCTION, &pprof__function__descriptor, add_function) &&
           each(&pprof, FIELD_LOCATION, &pprof__location__descriptor, add_location) &&
           each(&pprof, FIELD_SAMPLE, &pprof__sample__descriptor, add_sample);
}
