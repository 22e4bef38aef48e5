#include "harness/formats/protobuf_json.h"

#include <string.h>

// Under its name in lowerCamelCase, or as the .proto file spells it. A repeated field may also
// have the singular name that it had in an earlier version ("line" for "lines").
static json_t *find_value(json_t *object, const ProtobufCFieldDescriptor *field)
{
    char key[64];
    size_t length = 0;
    for (const char *at = field->name; *at && length + 1 < sizeof key; at++)
        key[length++] = *at == '_' ? g_ascii_toupper(*++at) : *at;
    key[length] = '\0';
    json_t *value = json_object_get(object, key);
    if (!value)
        value = json_object_get(object, field->name);
    if (!value && field->label == PROTOBUF_C_LABEL_REPEATED && scan_cut_suffix(key, "s"))
        value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

static size_t size_of(const ProtobufCFieldDescriptor *field)
{
    if (field->type == PROTOBUF_C_TYPE_MESSAGE || field->type == PROTOBUF_C_TYPE_STRING)
        return sizeof(void *);
    return field->type == PROTOBUF_C_TYPE_INT32 ? sizeof(int32_t) : sizeof(int64_t);
}

// JSON's numbers lose digits in many programs, so 64-bit integers usually come as strings.
static bool get_integer(json_t *value, uint64_t *number)
{
    const char *text = json_string_value(value);
    if (!text) {
        *number = json_integer_value(value);
        return json_is_integer(value);
    }
    if (text[0] == '-')
        return g_ascii_string_to_signed(text, 10, INT64_MIN, 0, (int64_t *)number, NULL);
    return g_ascii_string_to_unsigned(text, 10, 0, UINT64_MAX, number, NULL);
}

static bool store(Arena *arena, const ProtobufCFieldDescriptor *field, json_t *value, void *slot)
{
    uint64_t number;
    if (field->type == PROTOBUF_C_TYPE_MESSAGE) {
        if (json_is_object(value))
            return (*(void **)slot = protobuf_from_json(arena, field->descriptor, value));
    } else if (field->type == PROTOBUF_C_TYPE_STRING) {
        if (json_is_string(value))
            return (*(const char **)slot = json_string_value(value));
    } else if (get_integer(value, &number)) {
        if (field->type == PROTOBUF_C_TYPE_INT32)
            *(int32_t *)slot = MIN(number, INT32_MAX);
        else
            *(uint64_t *)slot = number;
        return true;
    }
    return reader_fail(arena->reader, "a value of '%s' has the wrong type", field->name);
}

static bool store_repeated(Arena *arena, const ProtobufCFieldDescriptor *field, json_t *value,
                           char *message)
{
    size_t count = json_is_array(value) ? json_array_size(value) : 1;
    char *items = arena_alloc(arena, count * size_of(field));
    for (size_t i = 0; items && i < count; i++)
        if (!store(arena, field, json_is_array(value) ? json_array_get(value, i) : value,
                   items + i * size_of(field)))
            return false;
    *(void **)(message + field->offset) = items;
    *(size_t *)(message + field->quantifier_offset) = count;
    return items != NULL;
}

void *protobuf_from_json(Arena *arena, const ProtobufCMessageDescriptor *type, json_t *object)
{
    char *message = arena_alloc(arena, type->sizeof_message);
    if (!message)
        return NULL;
    protobuf_c_message_init(type, message);
    for (unsigned i = 0; i < type->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &type->fields[i];
        json_t *value = find_value(object, field);
        if (value && !(field->label == PROTOBUF_C_LABEL_REPEATED
                           ? store_repeated(arena, field, value, message)
                           : store(arena, field, value, message + field->offset)))
            return NULL;
    }
    return message;
}
