#include "harness/formats/nettrace_stream.h"

#include "harness/formats/measures.h"

#include <inttypes.h>
#include <string.h>

enum {
    KNOWN_VERSION = 6,
    ROW_BYTES = 128, // what a row of a table costs in memory, without its text
};

typedef enum {
    BLOCK_END,
    BLOCK_TRACE,
    BLOCK_EVENTS,
    BLOCK_METADATA,
    BLOCK_SEQUENCE_POINT,
    BLOCK_STACKS,
    BLOCK_THREADS,
} BlockKind;

// The fields that a compressed event has. The others are those of the event before it.
enum {
    HAS_KIND = 1 << 0,
    HAS_CAPTURE = 1 << 1,
    HAS_THREAD = 1 << 2,
    HAS_STACK = 1 << 3,
    HAS_LABELS = 1 << 4,
    HAS_PAYLOAD_SIZE = 1 << 7,
};

enum {
    THREAD_NAME = 1,
    THREAD_PID,
    THREAD_TID,
    THREAD_KEY_AND_VALUE,
};

typedef struct {
    uint64_t kind, thread, stack, ticks, payload_size;
} EventHeader;

typedef struct {
    Reader *reader;
    NettraceVisitor visit;
    void *context;
    size_t address_size;
    uint64_t start_ticks, ticks_a_second;
    GHashTable *kinds, *threads, *stacks; // by their ids; a stack is a Bytes
} Stream;

Bytes cursor_bytes(Cursor *cursor, uint64_t size)
{
    cursor->overran |= size > cursor->rest.size;
    Bytes taken = {cursor->rest.data, cursor->overran ? 0 : size};
    cursor->rest = bytes_after(cursor->rest, cursor->overran ? cursor->rest.size : size);
    return taken;
}

uint64_t cursor_fixed(Cursor *cursor, size_t size)
{
    Bytes bytes = cursor_bytes(cursor, size);
    uint64_t value = 0;
    for (size_t i = bytes.size; i > 0; i--)
        value = value << 8 | bytes.data[i - 1];
    return value;
}

uint64_t cursor_varint(Cursor *cursor)
{
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint64_t byte = cursor_fixed(cursor, 1);
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    cursor_bytes(cursor, UINT64_MAX);
    return 0;
}

static char *take_string(Cursor *cursor)
{
    Bytes text = cursor_bytes(cursor, cursor_varint(cursor));
    return g_strndup(text.size ? (const char *)text.data : "", text.size);
}

static Cursor take_row(Cursor *block)
{
    return (Cursor){.rest = cursor_bytes(block, cursor_fixed(block, 2))};
}

static void free_kind(NettraceKind *kind)
{
    g_free(kind->provider);
    g_free(kind->name);
    g_free(kind);
}

static void free_thread(NettraceThread *thread)
{
    g_free(thread->name);
    g_free(thread);
}

static bool read_trace(Stream *stream, Cursor *block)
{
    cursor_bytes(block, 16); // the date
    stream->start_ticks = cursor_fixed(block, 8);
    stream->ticks_a_second = cursor_fixed(block, 8);
    stream->address_size = cursor_fixed(block, 4);
    for (uint64_t left = cursor_fixed(block, 4); left > 0 && !block->overran; left--) {
        g_autofree char *key = take_string(block);
        g_autofree char *value = take_string(block);
        // In spite of its name, it is a period.
        if (strcmp(key, "ExpectedCPUSamplingRate") == 0)
            stream->reader->profile->period_ns =
                measures_period_ns(g_ascii_strtoll(value, NULL, 10), "ns");
    }
    return block->overran || stream->address_size == 4 || stream->address_size == 8 ||
           reader_fail(stream->reader, "an address cannot have %zu bytes", stream->address_size);
}

static bool read_metadata(Stream *stream, Cursor *block)
{
    take_row(block); // a header, which says nothing so far
    while (block->rest.size > 0) {
        Cursor row = take_row(block);
        if (!reader_spend(stream->reader, ROW_BYTES + row.rest.size))
            return false;
        NettraceKind *kind = g_new(NettraceKind, 1);
        uint64_t id = cursor_varint(&row);
        kind->provider = take_string(&row);
        cursor_varint(&row); // its number within the provider
        kind->name = take_string(&row);
        g_hash_table_insert(stream->kinds, GSIZE_TO_POINTER(id), kind);
        block->overran |= row.overran;
    }
    return true;
}

static int32_t take_id(Cursor *row)
{
    uint64_t id = cursor_varint(row);
    return id <= INT32_MAX ? id : 0;
}

// False at a field of a later version, whose size is unknown.
static bool read_thread_field(Cursor *row, NettraceThread *thread)
{
    switch (cursor_fixed(row, 1)) {
    case THREAD_NAME:
        g_free(thread->name);
        thread->name = take_string(row);
        return true;
    case THREAD_PID:
        thread->pid = take_id(row);
        return true;
    case THREAD_TID:
        thread->tid = take_id(row);
        return true;
    case THREAD_KEY_AND_VALUE:
        g_free(take_string(row));
        g_free(take_string(row));
        return true;
    default:
        return false;
    }
}

static bool read_threads(Stream *stream, Cursor *block)
{
    while (block->rest.size > 0) {
        Cursor row = take_row(block);
        if (!reader_spend(stream->reader, ROW_BYTES + row.rest.size))
            return false;
        NettraceThread *thread = g_new0(NettraceThread, 1);
        g_hash_table_insert(stream->threads, GSIZE_TO_POINTER(cursor_varint(&row)), thread);
        while (row.rest.size > 0 && read_thread_field(&row, thread))
            continue;
        block->overran |= row.overran;
    }
    return true;
}

static bool read_stacks(Stream *stream, Cursor *block)
{
    uint64_t id = cursor_fixed(block, 4);
    for (uint64_t end = id + cursor_fixed(block, 4); id < end && !block->overran; id++) {
        Bytes stack = cursor_bytes(block, cursor_fixed(block, 4));
        if (stack.size % stream->address_size != 0)
            return reader_fail(stream->reader, "stack %" PRIu64 " ends inside an address", id);
        if (!reader_spend(stream->reader, ROW_BYTES))
            return false;
        g_hash_table_insert(stream->stacks, GSIZE_TO_POINTER(id), g_memdup2(&stack, sizeof stack));
    }
    return true;
}

static void read_compressed_header(Cursor *block, EventHeader *header)
{
    uint64_t fields = cursor_fixed(block, 1);
    if (fields & HAS_KIND)
        header->kind = cursor_varint(block);
    for (int i = 0; i < (fields & HAS_CAPTURE ? 3 : 0); i++)
        cursor_varint(block); // a sequence number, the thread that wrote it, and its processor
    if (fields & HAS_THREAD)
        header->thread = cursor_varint(block);
    if (fields & HAS_STACK)
        header->stack = cursor_varint(block);
    header->ticks += cursor_varint(block);
    if (fields & HAS_LABELS)
        cursor_varint(block);
    if (fields & HAS_PAYLOAD_SIZE)
        header->payload_size = cursor_varint(block);
}

static void read_plain_header(Cursor *block, EventHeader *header)
{
    cursor_bytes(block, 4); // the size of the rest
    header->kind = cursor_fixed(block, 4) & INT32_MAX;
    cursor_bytes(block, 4); // a sequence number
    header->thread = cursor_fixed(block, 8);
    cursor_bytes(block, 8 + 4); // the thread that wrote it, and its processor
    header->stack = cursor_fixed(block, 4);
    header->ticks = cursor_fixed(block, 8);
    cursor_bytes(block, 4); // the labels
    header->payload_size = cursor_fixed(block, 4);
}

static int64_t time_ns(const Stream *stream, uint64_t ticks)
{
    double elapsed = (double)(int64_t)(ticks - stream->start_ticks);
    return CLAMP(elapsed * 1e9 / MAX(stream->ticks_a_second, 1), -1e18, 1e18);
}

static bool visit_event(Stream *stream, const EventHeader *header, Bytes payload)
{
    const Bytes *stack = g_hash_table_lookup(stream->stacks, GSIZE_TO_POINTER(header->stack));
    NettraceEvent event = {
        .kind = g_hash_table_lookup(stream->kinds, GSIZE_TO_POINTER(header->kind)),
        .thread = g_hash_table_lookup(stream->threads, GSIZE_TO_POINTER(header->thread)),
        .time_ns = time_ns(stream, header->ticks),
        .stack = stack ? *stack : (Bytes){payload.data, 0},
        .address_size = stream->address_size,
        .payload = payload,
    };
    const char *missing = !event.kind               ? "kind of event"
                          : !event.thread           ? "thread"
                          : header->stack && !stack ? "stack"
                                                    : NULL;
    if (missing)
        return reader_fail(stream->reader, "an event refers to a %s that is not defined", missing);
    return stream->visit(stream->context, &event);
}

static bool read_events(Stream *stream, Cursor *block)
{
    uint64_t header_size = cursor_fixed(block, 2);
    bool is_compressed = cursor_fixed(block, 2) & 1;
    cursor_bytes(block, header_size - 4);
    for (EventHeader header = {0}; block->rest.size > 0;) {
        (is_compressed ? read_compressed_header : read_plain_header)(block, &header);
        Bytes payload = cursor_bytes(block, header.payload_size);
        if (!block->overran && !visit_event(stream, &header, payload))
            return false;
    }
    return true;
}

static bool read_block(Stream *stream, BlockKind kind, Cursor *block)
{
    if (kind != BLOCK_TRACE && stream->address_size == 0)
        return reader_fail(stream->reader, "the first block does not describe the trace");
    switch (kind) {
    case BLOCK_TRACE:
        return read_trace(stream, block);
    case BLOCK_EVENTS:
        return read_events(stream, block);
    case BLOCK_METADATA:
        return read_metadata(stream, block);
    case BLOCK_SEQUENCE_POINT:
        budget_refund(&stream->reader->budget,
                      (uint64_t)ROW_BYTES * g_hash_table_size(stream->stacks));
        g_hash_table_remove_all(stream->stacks);
        return true;
    case BLOCK_STACKS:
        return read_stacks(stream, block);
    case BLOCK_THREADS:
        return read_threads(stream, block);
    default:
        return true;
    }
}

static bool read_version(Reader *reader, Cursor *file)
{
    Bytes magic = cursor_bytes(file, strlen(NETTRACE_MAGIC));
    if (!bytes_start_with(magic, NETTRACE_MAGIC, strlen(NETTRACE_MAGIC)))
        return reader_fail(reader, "not the header of a nettrace file");
    bool is_older = cursor_fixed(file, 4) != 0;
    uint64_t version = cursor_fixed(file, 4);
    cursor_bytes(file, 4); // a later minor version only adds
    if (is_older)
        return reader_fail(reader, "this is nettrace from before version 6, which cannot be read");
    return file->overran || version == KNOWN_VERSION ||
           reader_fail(reader, "this is version %" PRIu64 " of nettrace; only 6 can be read",
                       version);
}

bool nettrace_stream_read(Reader *reader, NettraceVisitor visit, void *context)
{
    g_autoptr(GHashTable) kinds =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)free_kind);
    g_autoptr(GHashTable) threads =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)free_thread);
    g_autoptr(GHashTable) stacks = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Stream stream = {reader, visit, context, .kinds = kinds, .threads = threads, .stacks = stacks};
    Cursor file = {.rest = input_rest(reader->input, LIMIT_WHOLE_BYTES)};
    size_t size = file.rest.size;
    reader->offset = 0;
    if (!read_version(reader, &file))
        return false;
    for (;;) {
        reader->offset = size - file.rest.size;
        uint64_t block_size = cursor_fixed(&file, 3);
        BlockKind kind = cursor_fixed(&file, 1);
        Cursor block = {.rest = cursor_bytes(&file, block_size)};
        if (file.overran)
            return reader_fail(reader, "the file is cut short: it has no last block");
        if (kind == BLOCK_END)
            return file.rest.size == 0 || reader_fail(reader, "more follows the last block");
        if (!read_block(&stream, kind, &block))
            return false;
        if (block.overran)
            return reader_fail(reader, "this block is damaged: it ends inside a value");
    }
}
