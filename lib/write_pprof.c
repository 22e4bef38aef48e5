#include "lib/write_pprof.h"

#include "lib/pprof.pb-c.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

// One of pprof's tables: its messages in order, and the id (the position plus one) of each key.
typedef struct {
    GPtrArray *messages;
    GHashTable *ids;
} Table;

typedef struct {
    Table strings, mappings, functions, locations;
    GPtrArray *allocations;
} Writer;

// A frame and the frames inlined into it, which pprof calls a location.
typedef struct {
    const Frame *const *frames;
    size_t count;
} FrameRun;

static guint run_hash(gconstpointer key)
{
    const FrameRun *run = key;
    return g_direct_hash(run->frames[run->count - 1]);
}

static gboolean run_equal(gconstpointer left, gconstpointer right)
{
    const FrameRun *a = left, *b = right;
    return a->count == b->count && memcmp(a->frames, b->frames, a->count * sizeof *a->frames) == 0;
}

static guint function_hash(gconstpointer key)
{
    return g_direct_hash(((const Frame *)key)->function);
}

static gboolean function_equal(gconstpointer left, gconstpointer right)
{
    const Frame *a = left, *b = right;
    return a->function == b->function && a->file == b->file;
}

static Table table_new(GHashFunc hash, GEqualFunc equal)
{
    return (Table){g_ptr_array_new(), g_hash_table_new(hash, equal)};
}

static void table_clear(Table *table)
{
    g_ptr_array_unref(table->messages);
    g_hash_table_unref(table->ids);
}

static uint64_t table_find(const Table *table, const void *key)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(table->ids, key));
}

static uint64_t table_add(Table *table, const void *key, void *message)
{
    g_ptr_array_add(table->messages, message);
    g_hash_table_insert(table->ids, (gpointer)key, GSIZE_TO_POINTER(table->messages->len));
    return table->messages->len;
}

static void *allocate(Writer *writer, size_t size)
{
    void *memory = g_malloc(MAX(size, 1));
    g_ptr_array_add(writer->allocations, memory);
    return memory;
}

static void *new_message(Writer *writer, const ProtobufCMessageDescriptor *descriptor)
{
    void *message = allocate(writer, descriptor->sizeof_message);
    protobuf_c_message_init(descriptor, message);
    return message;
}

static int64_t string_index(Writer *writer, const char *text)
{
    text = text ? text : "";
    uint64_t id = table_find(&writer->strings, text);
    return (int64_t)(id ? id : table_add(&writer->strings, text, (void *)text)) - 1;
}

static uint64_t mapping_id(Writer *writer, const Module *module)
{
    uint64_t id = table_find(&writer->mappings, module);
    if (id || !module)
        return id;
    Pprof__Mapping *mapping = new_message(writer, &pprof__mapping__descriptor);
    mapping->memory_start = module->start;
    mapping->memory_limit = module->limit;
    mapping->file_offset = module->file_offset;
    mapping->filename = string_index(writer, module->path);
    mapping->build_id = string_index(writer, module->build_id);
    // Without these, pprof would look names up again, in whatever file has that path by then.
    mapping->has_functions = mapping->has_filenames = true;
    mapping->has_line_numbers = mapping->has_inline_frames = true;
    return mapping->id = table_add(&writer->mappings, module, mapping);
}

// pprof takes the first mapping for the program's. NULL if only libraries were sampled.
static const Module *find_program(const Profile *profile)
{
    for (guint i = 0; i < profile->stacks->len; i++) {
        const Stack *stack = profile->stacks->pdata[i];
        for (uint32_t j = 0; j < stack->depth; j++) {
            const Module *module = stack->frames[j]->module;
            const char *name = module && module->path ? strrchr(module->path, '/') : NULL;
            if (name && !strstr(name, ".so"))
                return module;
        }
    }
    return NULL;
}

static uint64_t function_id(Writer *writer, const Frame *frame)
{
    uint64_t id = table_find(&writer->functions, frame);
    if (id)
        return id;
    Pprof__Function *function = new_message(writer, &pprof__function__descriptor);
    function->name = string_index(writer, frame->function);
    function->filename = string_index(writer, frame->file);
    return function->id = table_add(&writer->functions, frame, function);
}

static uint64_t location_id(Writer *writer, FrameRun run)
{
    uint64_t id = table_find(&writer->locations, &run);
    if (id)
        return id;
    Pprof__Location *location = new_message(writer, &pprof__location__descriptor);
    location->mapping_id = mapping_id(writer, run.frames[0]->module);
    location->address = run.frames[0]->address;
    location->line = allocate(writer, run.count * sizeof *location->line);
    for (size_t i = run.count; i-- > 0;) {
        if (!run.frames[i]->function && run.count == 1)
            break;
        Pprof__Line *line = new_message(writer, &pprof__line__descriptor);
        line->function_id = function_id(writer, run.frames[i]);
        line->line = run.frames[i]->line;
        location->line[location->n_line++] = line;
    }
    FrameRun *key = allocate(writer, sizeof *key);
    *key = run;
    return location->id = table_add(&writer->locations, key, location);
}

static void add_label(Writer *writer, Pprof__Sample *sample, const char *key, int64_t number,
                      const char *text)
{
    if (!number && !text)
        return;
    Pprof__Label *label = new_message(writer, &pprof__label__descriptor);
    label->key = string_index(writer, key);
    label->num = number;
    label->str = string_index(writer, text);
    sample->label[sample->n_label++] = label;
}

static Pprof__Sample *new_sample(Writer *writer, const Stack *stack, uint64_t period_ns)
{
    Pprof__Sample *sample = new_message(writer, &pprof__sample__descriptor);
    sample->location_id = allocate(writer, stack->depth * sizeof *sample->location_id);
    for (size_t end = stack->depth, start = end; start-- > 0;) {
        if (start > 0 && (stack->frames[start]->flags & FRAME_INLINED))
            continue;
        FrameRun run = {stack->frames + start, end - start};
        sample->location_id[sample->n_location_id++] = location_id(writer, run);
        end = start;
    }
    sample->value = allocate(writer, 2 * sizeof *sample->value);
    sample->value[sample->n_value++] = llround(stack->count);
    sample->value[sample->n_value++] = llround(stack->count * (double)period_ns);
    sample->label = allocate(writer, 3 * sizeof *sample->label);
    add_label(writer, sample, "pid", stack->pid, NULL);
    add_label(writer, sample, "tid", stack->tid, NULL);
    add_label(writer, sample, "thread_name", 0, stack->thread_name);
    return sample;
}

static Pprof__ValueType *new_value_type(Writer *writer, const char *type, const char *unit)
{
    Pprof__ValueType *value_type = new_message(writer, &pprof__value_type__descriptor);
    value_type->type = string_index(writer, type);
    value_type->unit = string_index(writer, unit);
    return value_type;
}

static void attach_tables(Writer *writer, Pprof__Profile *message)
{
    message->n_mapping = writer->mappings.messages->len;
    message->mapping = (Pprof__Mapping **)writer->mappings.messages->pdata;
    message->n_location = writer->locations.messages->len;
    message->location = (Pprof__Location **)writer->locations.messages->pdata;
    message->n_function = writer->functions.messages->len;
    message->function = (Pprof__Function **)writer->functions.messages->pdata;
    const GPtrArray *strings = writer->strings.messages;
    message->n_string_table = strings->len;
    message->string_table = allocate(writer, strings->len * sizeof *message->string_table);
    for (guint i = 0; i < strings->len; i++)
        message->string_table[i] =
            (ProtobufCBinaryData){strlen(strings->pdata[i]), strings->pdata[i]};
}

static GBytes *pack_and_gzip(const Pprof__Profile *message)
{
    enum {
        GZIP_WINDOW_BITS = MAX_WBITS + 16,
        MEMORY_LEVEL = 8
    };
    g_autofree uint8_t *packed = g_malloc(pprof__profile__get_packed_size(message));
    z_stream stream = {.next_in = packed, .avail_in = pprof__profile__pack(message, packed)};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW_BITS, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        g_error("no memory to compress the profile");
    stream.avail_out = deflateBound(&stream, stream.avail_in);
    uint8_t *compressed = stream.next_out = g_malloc(stream.avail_out);
    deflate(&stream, Z_FINISH);
    size_t size = stream.total_out;
    deflateEnd(&stream);
    return g_bytes_new_take(compressed, size);
}

GBytes *write_pprof(const Profile *profile, int64_t start_ns, int64_t duration_ns)
{
    g_autoptr(GPtrArray) allocations = g_ptr_array_new_with_free_func(g_free);
    Writer writer = {
        .strings = table_new(g_str_hash, g_str_equal),
        .mappings = table_new(NULL, NULL),
        .functions = table_new(function_hash, function_equal),
        .locations = table_new(run_hash, run_equal),
        .allocations = allocations,
    };
    string_index(&writer, ""); // the format wants it first
    mapping_id(&writer, find_program(profile));
    Pprof__ValueType *types[] = {new_value_type(&writer, "samples", "count"),
                                 new_value_type(&writer, "cpu", "nanoseconds")};
    Pprof__Profile message = PPROF__PROFILE__INIT;
    message.n_sample_type = G_N_ELEMENTS(types);
    message.sample_type = types;
    message.period_type = types[1];
    message.period = (int64_t)profile->period_ns;
    message.time_nanos = start_ns;
    message.duration_nanos = duration_ns;
    message.n_sample = profile->stacks->len;
    message.sample = allocate(&writer, message.n_sample * sizeof *message.sample);
    for (size_t i = 0; i < message.n_sample; i++)
        message.sample[i] = new_sample(&writer, profile->stacks->pdata[i], profile->period_ns);
    attach_tables(&writer, &message);

    GBytes *file = pack_and_gzip(&message);
    table_clear(&writer.strings);
    table_clear(&writer.mappings);
    table_clear(&writer.functions);
    table_clear(&writer.locations);
    return file;
}
