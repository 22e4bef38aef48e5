// A struct as a JSON object and back, from one table of its members.
#pragma once

#include "lib/error.h"

#include <jansson.h>

typedef enum {
    FIELD_TEXT,      // char *; NULL is null
    FIELD_TEXTS,     // GStrv
    FIELD_TEXT_LIST, // a GPtrArray of strings
    FIELD_FLAG,      // bool
    FIELD_INDEX,     // int, from -1
    FIELD_COUNT,     // unsigned
    FIELD_SEED,      // uint64_t; a string of digits where Jansson's integers end
    FIELD_NUMBER,    // double; NAN is null
    FIELD_NUMBERS,   // a GHashTable from a name to a double
    FIELD_RESULT,    // Result
    FIELD_RESULTS,   // unsigned, with a bit for each Result
    FIELD_LEVEL,     // Level
    FIELD_KIND,      // CheckKind
    FIELD_GROUP,     // an object that holds more members of the same struct
    FIELD_LIST,      // a GPtrArray of structs
} FieldType;

// A table ends with a row that has no key.
typedef struct Field {
    const char *key;
    FieldType type;
    bool required;
    size_t offset;
    const struct Field *fields; // of a group, or of an item of a list
    void *(*new_item)(void);    // of a list
    // For keys of a list's items that follow from their members. Both may be NULL.
    void (*after_writing)(const void *item, json_t *json);
    void (*after_reading)(void *item, const json_t *json);
} Field;

// A JSON string in which bytes that are not UTF-8 are replaced; null for NULL.
json_t *fields_text(const char *text);

json_t *fields_to_json(const Field *fields, const void *object);

// Fills a new struct. Unknown keys are ignored, and members with no key keep their values. An
// error starts with `origin` and the path of the key.
bool fields_from_json(const Field *fields, const json_t *json, void *object, const char *origin,
                      GError **error);
