// Protocol buffers, on top of protobuf-c. That library decodes a message whole and cannot say
// where one is damaged, so this finds the bounds of fields, and hands it one at a time.
#pragma once

#include "harness/formats/reader.h"

#include <protobuf-c/protobuf-c.h>

typedef struct {
    uint32_t number;
    ProtobufCWireType type;
    uint64_t value; // of a varint
    Bytes bytes;    // of a length-prefixed field
} WireField;

typedef enum {
    WIRE_FIELD,
    WIRE_END,
    WIRE_CUT_SHORT, // `field` has its number and type if those could be read, else 0
    WIRE_INVALID,
} WireStatus;

// Takes the first field off `message`.
WireStatus protobuf_next(Bytes *message, WireField *field);

// Checks that the fields of `message`, which starts at the reader's offset, fill it exactly.
bool protobuf_check_bounds(Reader *reader, Bytes message);

// Memory for decoded messages, which is given back all at once.
typedef struct {
    Reader *reader;
    GPtrArray *blocks;
    uint8_t *next;
    size_t left, spent;
} Arena;

void arena_init(Arena *arena, Reader *reader);
void arena_clear(Arena *arena);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arena, arena_clear)

// Zeroed memory; NULL, with the reader's error set, past the limit.
void *arena_alloc(Arena *arena, size_t size);

// Frees all that was allocated.
void arena_reset(Arena *arena);

// The decoded message, in the arena; NULL, with the reader's error set, if it is damaged.
void *protobuf_decode(Arena *arena, const ProtobufCMessageDescriptor *type, Bytes message);
