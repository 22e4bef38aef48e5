// The JSON form of a protocol buffer, decoded into the same structs as its binary form.
#pragma once

#include "harness/formats/protobuf.h"

#include <jansson.h>

// The message, in the arena; its strings belong to `object`. NULL, with the reader's error set,
// if a value has the wrong type. Keys that `type` lacks are left out.
void *protobuf_from_json(Arena *arena, const ProtobufCMessageDescriptor *type, json_t *object);
