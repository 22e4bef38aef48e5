#include "harness/formats/protobuf.h"

#include <string.h>

enum {
    BLOCK_BYTES = 1 << 16,
    MAX_FIELD_NUMBER = (1 << 29) - 1,
};

static WireStatus take_varint(Bytes *bytes, uint64_t *value)
{
    *value = 0;
    for (size_t i = 0; i < 10; i++) {
        if (i == bytes->size)
            return WIRE_CUT_SHORT;
        *value |= (uint64_t)(bytes->data[i] & 0x7f) << (7 * i);
        if (bytes->data[i] < 0x80) {
            bytes->data += i + 1;
            bytes->size -= i + 1;
            return WIRE_FIELD;
        }
    }
    return WIRE_INVALID;
}

static WireStatus take_bytes(Bytes *bytes, uint64_t size, Bytes *taken)
{
    if (size > bytes->size)
        return WIRE_CUT_SHORT;
    *taken = (Bytes){bytes->data, size};
    *bytes = (Bytes){bytes->data + size, bytes->size - size};
    return WIRE_FIELD;
}

WireStatus protobuf_next(Bytes *message, WireField *field)
{
    *field = (WireField){0};
    if (message->size == 0)
        return WIRE_END;
    uint64_t key, size;
    WireStatus status = take_varint(message, &key);
    if (status != WIRE_FIELD)
        return status;
    if (key >> 3 == 0 || key >> 3 > MAX_FIELD_NUMBER)
        return WIRE_INVALID;
    field->number = key >> 3;
    field->type = key & 7;
    switch (field->type) {
    case PROTOBUF_C_WIRE_TYPE_VARINT:
        return take_varint(message, &field->value);
    case PROTOBUF_C_WIRE_TYPE_64BIT:
        return take_bytes(message, 8, &field->bytes);
    case PROTOBUF_C_WIRE_TYPE_32BIT:
        return take_bytes(message, 4, &field->bytes);
    case PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED:
        status = take_varint(message, &size);
        return status == WIRE_FIELD ? take_bytes(message, size, &field->bytes) : status;
    default:
        return WIRE_INVALID;
    }
}

bool protobuf_check_bounds(Reader *reader, Bytes message)
{
    WireField field;
    WireStatus status;
    Bytes rest = message;
    size_t checked = 0;
    while ((status = protobuf_next(&rest, &field)) == WIRE_FIELD)
        checked = message.size - rest.size;
    if (status == WIRE_END)
        return true;
    reader->offset += checked;
    return reader_fail(reader, status == WIRE_CUT_SHORT
                                   ? "the file is cut short in the field that starts here"
                                   : "not a field of a protocol buffer");
}

void arena_init(Arena *arena, Reader *reader)
{
    *arena = (Arena){.reader = reader, .blocks = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(arena->blocks, g_malloc(BLOCK_BYTES));
    arena_reset(arena);
}

void arena_reset(Arena *arena)
{
    if (arena->blocks->len > 1)
        g_ptr_array_set_size(arena->blocks, 1);
    arena->next = arena->blocks->pdata[0];
    arena->left = BLOCK_BYTES;
    budget_refund(&arena->reader->budget, arena->spent);
    arena->spent = 0;
}

void arena_clear(Arena *arena)
{
    if (arena->blocks)
        arena_reset(arena);
    g_clear_pointer(&arena->blocks, g_ptr_array_unref);
}

static void *allocate(void *data, size_t size)
{
    Arena *arena = data;
    size = (size + 7) & ~(size_t)7;
    if (size > arena->left) {
        size_t block_size = MAX(size, BLOCK_BYTES);
        arena->spent += block_size;
        if (!reader_spend(arena->reader, block_size))
            return NULL;
        arena->next = g_malloc(block_size);
        arena->left = block_size;
        g_ptr_array_add(arena->blocks, arena->next);
    }
    arena->next += size;
    arena->left -= size;
    return arena->next - size;
}

static void keep(void *data G_GNUC_UNUSED, void *pointer G_GNUC_UNUSED)
{
}

void *arena_alloc(Arena *arena, size_t size)
{
    void *memory = allocate(arena, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void *protobuf_decode(Arena *arena, const ProtobufCMessageDescriptor *type, Bytes message)
{
    ProtobufCAllocator allocator = {allocate, keep, arena};
    void *decoded = protobuf_c_message_unpack(type, &allocator, message.size, message.data);
    if (!decoded)
        reader_fail(arena->reader, "a damaged %s message", type->short_name);
    return decoded;
}
