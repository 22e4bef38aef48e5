// one-collect's nettrace: "cpu" events with stacks of addresses, after the events that give each
// process's mappings and their symbols.
#include "harness/formats/nettrace_stream.h"
#include "harness/formats/readers.h"

#include <jansson.h>
#include <string.h>

enum {
    ENTRY_BYTES = 256, // what a process, a mapping, a symbol or a cached frame costs, without text
};

// Both ends belong to a range.
typedef struct {
    uint64_t first, last;
    const char *name; // the profile's
} Symbol;

typedef struct {
    uint64_t first, last;
    const Module *module;
    GArray *symbols;
} Mapping;

typedef struct {
    GPtrArray *mappings;        // in the order in which they were made
    GHashTable *mappings_by_id; // the same ones
    GHashTable *frames;         // by address, as long as the mappings stay as they are
} Process;

typedef struct {
    Reader *reader;
    GHashTable *processes; // by pid
    GHashTable *build_ids; // by the id of a mapping's metadata
    uint64_t comparisons;
    const char *other_measure; // the name of samples that are not of the CPU
} Trace;

static void free_mapping(Mapping *mapping)
{
    g_array_unref(mapping->symbols);
    g_free(mapping);
}

static void free_process(Process *process)
{
    g_ptr_array_unref(process->mappings);
    g_hash_table_unref(process->mappings_by_id);
    g_hash_table_unref(process->frames);
    g_free(process);
}

static Process *process_of(Trace *trace, const NettraceEvent *event)
{
    gpointer pid = GINT_TO_POINTER(event->thread->pid);
    Process *process = g_hash_table_lookup(trace->processes, pid);
    if (process || !reader_spend(trace->reader, 4 * ENTRY_BYTES))
        return process;
    process = g_new(Process, 1);
    process->mappings = g_ptr_array_new_with_free_func((GDestroyNotify)free_mapping);
    process->mappings_by_id = g_hash_table_new(NULL, NULL);
    process->frames = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(trace->processes, pid, process);
    return process;
}

static void forget_frames(Trace *trace, Process *process)
{
    budget_refund(&trace->reader->budget,
                  (uint64_t)ENTRY_BYTES * g_hash_table_size(process->frames));
    g_hash_table_remove_all(process->frames);
}

// In a payload, text follows a length of 16 bits.
static char *take_text(Cursor *payload)
{
    Bytes text = cursor_bytes(payload, cursor_fixed(payload, 2));
    return g_strndup(text.size ? (const char *)text.data : "", text.size);
}

static bool read_metadata(Trace *trace, const NettraceEvent *event, Cursor *payload)
{
    if (!reader_spend(trace->reader, ENTRY_BYTES + event->payload.size))
        return false;
    uint64_t id = cursor_varint(payload);
    g_autofree char *text = take_text(payload);
    json_auto_t *file = json_loads(text, 0, NULL);
    g_hash_table_insert(trace->build_ids, GSIZE_TO_POINTER(id),
                        g_strdup(json_string_value(json_object_get(file, "build_id"))));
    return true;
}

static bool read_mapping(Trace *trace, const NettraceEvent *event, Cursor *payload)
{
    Mapping mapping = {0};
    Module module = {0};
    uint64_t id = cursor_varint(payload);
    module.start = mapping.first = cursor_varint(payload);
    mapping.last = cursor_varint(payload);
    module.limit = MAX(mapping.last + 1, mapping.last);
    module.file_offset = cursor_varint(payload);
    g_autofree char *path = take_text(payload);
    module.path = path;
    module.build_id =
        g_hash_table_lookup(trace->build_ids, GSIZE_TO_POINTER(cursor_varint(payload)));

    Process *process = process_of(trace, event);
    if (!process || !reader_spend(trace->reader, ENTRY_BYTES) ||
        !(mapping.module = reader_module(trace->reader, &module)))
        return false;
    mapping.symbols = g_array_new(false, false, sizeof(Symbol));
    Mapping *stored = g_memdup2(&mapping, sizeof mapping);
    g_ptr_array_add(process->mappings, stored);
    g_hash_table_insert(process->mappings_by_id, GSIZE_TO_POINTER(id), stored);
    forget_frames(trace, process);
    return true;
}

static bool read_symbol(Trace *trace, const NettraceEvent *event, Cursor *payload)
{
    Process *process = process_of(trace, event);
    if (!process || !reader_spend(trace->reader, ENTRY_BYTES + event->payload.size))
        return false;
    cursor_varint(payload); // its own id
    Mapping *mapping =
        g_hash_table_lookup(process->mappings_by_id, GSIZE_TO_POINTER(cursor_varint(payload)));
    if (!mapping)
        return reader_fail(trace->reader, "a symbol refers to a mapping that is not defined");
    Symbol symbol;
    symbol.first = cursor_varint(payload);
    symbol.last = cursor_varint(payload);
    g_autofree char *name = take_text(payload);
    symbol.name = profile_string(trace->reader->profile, name);
    g_array_append_val(mapping->symbols, symbol);
    forget_frames(trace, process);
    return true;
}

// Ranges may overlap: the newest mapping counts, and the first of its symbols. A return address is
// looked up as it stands, since one-collect writes only the symbols that cover it so.
static Frame look_up(Trace *trace, const Process *process, uint64_t address)
{
    Frame frame = {.address = address};
    const GArray *symbols = NULL;
    for (guint i = process->mappings->len; i > 0 && !symbols; i--, trace->comparisons++) {
        const Mapping *mapping = process->mappings->pdata[i - 1];
        if (mapping->first <= address && address <= mapping->last) {
            frame.module = mapping->module;
            symbols = mapping->symbols;
        }
    }
    for (guint i = 0; symbols && i < symbols->len && !frame.function; i++, trace->comparisons++) {
        const Symbol *symbol = &g_array_index(symbols, Symbol, i);
        if (symbol->first <= address && address <= symbol->last)
            frame.function = symbol->name;
    }
    return frame;
}

static const Frame *frame_at(Trace *trace, Process *process, uint64_t address)
{
    const Frame *known = g_hash_table_lookup(process->frames, GSIZE_TO_POINTER(address));
    if (known || !reader_spend(trace->reader, ENTRY_BYTES))
        return known;
    Frame frame = look_up(trace, process, address);
    if (trace->comparisons > LIMIT_FRAMES) {
        reader_refuse(trace->reader, "too many addresses for so many mappings and symbols");
        return NULL;
    }
    known = reader_frame(trace->reader, &frame);
    g_hash_table_insert(process->frames, GSIZE_TO_POINTER(address), (gpointer)known);
    return known;
}

static bool read_sample(Trace *trace, const NettraceEvent *event, Cursor *payload)
{
    Process *process = process_of(trace, event);
    if (!process)
        return false;
    for (Cursor stack = {.rest = event->stack}; stack.rest.size > 0;)
        if (!reader_push(trace->reader,
                         frame_at(trace, process, cursor_fixed(&stack, event->address_size))))
            return false;
    const NettraceThread *thread = event->thread;
    Stack sample = {
        .pid = thread->pid,
        .tid = thread->tid,
        .thread_name = thread->name,
        .count = cursor_varint(payload),
    };
    timestamps_add(&sample.timestamps, event->time_ns);
    return reader_add(trace->reader, sample, LEAF_FIRST);
}

#define SAMPLES_PROVIDER "Universal.Events"
#define SYSTEM_PROVIDER "Universal.System"

static const struct {
    const char *provider, *name;
    bool (*read)(Trace *trace, const NettraceEvent *event, Cursor *payload);
} kinds[] = {
    {SAMPLES_PROVIDER, "cpu", read_sample},
    {SYSTEM_PROVIDER, "ProcessMapping", read_mapping},
    {SYSTEM_PROVIDER, "ProcessMappingMetadata", read_metadata},
    {SYSTEM_PROVIDER, "ProcessSymbol", read_symbol},
};

static bool read_event(void *context, const NettraceEvent *event)
{
    Trace *trace = context;
    const NettraceKind *kind = event->kind;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (strcmp(kind->name, kinds[i].name) != 0 ||
            strcmp(kind->provider, kinds[i].provider) != 0)
            continue;
        Cursor payload = {.rest = event->payload};
        return kinds[i].read(trace, event, &payload) &&
               (!payload.overran ||
                reader_fail(trace->reader, "an event %s ends inside a value", kind->name));
    }
    if (!trace->other_measure && strcmp(kind->provider, SYSTEM_PROVIDER) != 0)
        trace->other_measure = profile_string(trace->reader->profile, kind->name);
    return true;
}

bool nettrace_detect(Bytes head)
{
    // In every version a zero follows within four bytes, as it does in no stack of that name.
    size_t length = strlen(NETTRACE_MAGIC);
    return bytes_start_with(head, NETTRACE_MAGIC, length) &&
           memchr(head.data + length, 0, MIN(head.size - length, 4));
}

bool nettrace_read(Reader *reader)
{
    g_autoptr(GHashTable) processes =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)free_process);
    g_autoptr(GHashTable) build_ids = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Trace trace = {.reader = reader, .processes = processes, .build_ids = build_ids};
    reader->profile->carries = CARRIES_ALL;
    reader->profile->timing.carries_period = reader->profile->timing.carries_times = true;
    reader->profile->timing.carries_period = true;
    if (!nettrace_stream_read(reader, read_event, &trace))
        return false;
    reader->offset = -1;
    return reader->profile->stacks->len > 0 || !trace.other_measure ||
           reader_fail(reader, "not a CPU profile: it measures '%.40s'", trace.other_measure);
}
