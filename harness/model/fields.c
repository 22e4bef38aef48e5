#include "harness/model/fields.h"

#include "harness/model/result.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define LARGEST_EXACT_INTEGER 0x1p53

static const char *const level_names[] = {[LEVEL_MUST] = "must", [LEVEL_SHOULD] = "should", NULL};

json_t *fields_text(const char *text)
{
    if (!text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

static json_t *texts_to_json(char *const *texts, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, fields_text(texts[i]));
    return array;
}

static json_t *number_to_json(double number)
{
    if (!isfinite(number))
        return json_null();
    bool whole = number == trunc(number) && fabs(number) <= LARGEST_EXACT_INTEGER;
    return whole ? json_integer((json_int_t)number) : json_real(number);
}

static json_t *numbers_to_json(GHashTable *numbers)
{
    json_t *object = json_object();
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(numbers), (GCompareFunc)strcmp);
    for (GList *name = names; name; name = name->next) {
        g_autofree char *key = g_utf8_make_valid(name->data, -1);
        const double *number = g_hash_table_lookup(numbers, name->data);
        json_object_set_new(object, key, number_to_json(*number));
    }
    return object;
}

static json_t *results_to_json(unsigned results)
{
    json_t *array = json_array();
    for (Result result = 0; result < RESULT_COUNT; result++)
        if (results & 1U << result)
            json_array_append_new(array, json_string(result_name(result)));
    return array;
}

static json_t *list_to_json(const Field *list, const GPtrArray *items)
{
    json_t *array = json_array();
    for (guint i = 0; i < items->len; i++) {
        json_t *item = fields_to_json(list->fields, items->pdata[i]);
        if (list->after_writing)
            list->after_writing(items->pdata[i], item);
        json_array_append_new(array, item);
    }
    return array;
}

static json_t *member_to_json(const Field *field, const void *member)
{
    switch (field->type) {
    case FIELD_TEXT:
        return fields_text(*(char *const *)member);
    case FIELD_TEXTS: {
        GStrv texts = *(const GStrv *)member;
        return texts_to_json(texts, texts ? g_strv_length(texts) : 0);
    }
    case FIELD_TEXT_LIST: {
        const GPtrArray *texts = *(GPtrArray *const *)member;
        return texts_to_json((char **)texts->pdata, texts->len);
    }
    case FIELD_FLAG:
        return json_boolean(*(const bool *)member);
    case FIELD_INDEX:
        return json_integer(*(const int *)member);
    case FIELD_COUNT:
        return json_integer(*(const unsigned *)member);
    case FIELD_SEED: {
        uint64_t seed = *(const uint64_t *)member;
        return seed <= INT64_MAX ? json_integer(seed) : json_sprintf("%" PRIu64, seed);
    }
    case FIELD_NUMBER:
        return number_to_json(*(const double *)member);
    case FIELD_NUMBERS:
        return numbers_to_json(*(GHashTable *const *)member);
    case FIELD_RESULT:
        return json_string(result_name(*(const Result *)member));
    case FIELD_RESULTS:
        return results_to_json(*(const unsigned *)member);
    case FIELD_LEVEL:
        return json_string(level_names[*(const Level *)member]);
    case FIELD_KIND:
        return json_string(check_kind_names[*(const CheckKind *)member]);
    case FIELD_GROUP:
        return fields_to_json(field->fields, member);
    case FIELD_LIST:
        return list_to_json(field, *(GPtrArray *const *)member);
    }
    g_assert_not_reached();
}

json_t *fields_to_json(const Field *fields, const void *object)
{
    json_t *json = json_object();
    for (const Field *field = fields; field->key; field++)
        json_object_set_new(json, field->key,
                            member_to_json(field, (const char *)object + field->offset));
    return json;
}

// Each reader stores a value of its type in `member`, or returns false for any other value.

static bool read_text(const json_t *json, void *member)
{
    *(char **)member = g_strdup(json_string_value(json));
    return json_is_string(json);
}

static bool read_text_list(const json_t *json, void *member)
{
    for (size_t i = 0; i < json_array_size(json); i++) {
        const char *text = json_string_value(json_array_get(json, i));
        if (!text)
            return false;
        g_ptr_array_add(*(GPtrArray **)member, g_strdup(text));
    }
    return json_is_array(json);
}

static bool read_texts(const json_t *json, void *member)
{
    GPtrArray *texts = g_ptr_array_new();
    bool valid = read_text_list(json, &texts);
    g_ptr_array_add(texts, NULL);
    *(GStrv *)member = (GStrv)g_ptr_array_free(texts, FALSE);
    return valid;
}

static bool read_flag(const json_t *json, void *member)
{
    *(bool *)member = json_is_true(json);
    return json_is_boolean(json);
}

static bool is_integer_within(const json_t *json, json_int_t least, json_int_t most)
{
    return json_is_integer(json) && json_integer_value(json) >= least &&
           json_integer_value(json) <= most;
}

static bool read_index(const json_t *json, void *member)
{
    *(int *)member = (int)json_integer_value(json);
    return is_integer_within(json, -1, INT_MAX);
}

static bool read_count(const json_t *json, void *member)
{
    *(unsigned *)member = (unsigned)json_integer_value(json);
    return is_integer_within(json, 0, UINT_MAX);
}

static bool read_seed(const json_t *json, void *member)
{
    if (json_is_string(json))
        return g_ascii_string_to_unsigned(json_string_value(json), 10, 0, UINT64_MAX, member, NULL);
    *(uint64_t *)member = json_integer_value(json);
    return is_integer_within(json, 0, INT64_MAX);
}

static bool read_number(const json_t *json, void *member)
{
    *(double *)member = json_number_value(json);
    return json_is_number(json);
}

static bool read_numbers(const json_t *json, void *member)
{
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)json, name, value) {
        double number = NAN;
        if (!json_is_null(value) && !read_number(value, &number))
            return false;
        g_hash_table_insert(*(GHashTable **)member, g_strdup(name),
                            g_memdup2(&number, sizeof number));
    }
    return json_is_object(json);
}

static bool read_result(const json_t *json, void *member)
{
    return json_is_string(json) && result_from_name(json_string_value(json), member);
}

static bool read_results(const json_t *json, void *member)
{
    for (size_t i = 0; i < json_array_size(json); i++) {
        Result result;
        if (!read_result(json_array_get(json, i), &result))
            return false;
        *(unsigned *)member |= 1U << result;
    }
    return json_is_array(json);
}

static bool read_choice(const json_t *json, const char *const *names, unsigned *index)
{
    for (*index = 0; names[*index]; ++*index)
        if (g_strcmp0(json_string_value(json), names[*index]) == 0)
            return true;
    return false;
}

static bool read_level(const json_t *json, void *member)
{
    return read_choice(json, level_names, member);
}

static bool read_kind(const json_t *json, void *member)
{
    return read_choice(json, check_kind_names, member);
}

static const struct {
    bool (*read)(const json_t *json, void *member);
    const char *wanted;
} readers[] = {
    [FIELD_TEXT] = {read_text, "a string"},
    [FIELD_TEXTS] = {read_texts, "a list of strings"},
    [FIELD_TEXT_LIST] = {read_text_list, "a list of strings"},
    [FIELD_FLAG] = {read_flag, "true or false"},
    [FIELD_INDEX] = {read_index, "an index or -1"},
    [FIELD_COUNT] = {read_count, "a whole number from 0"},
    [FIELD_SEED] = {read_seed, "a whole number from 0"},
    [FIELD_NUMBER] = {read_number, "a number"},
    [FIELD_NUMBERS] = {read_numbers, "an object of numbers"},
    [FIELD_RESULT] = {read_result, "pass, fail, unsupported, skip, inconclusive or broken"},
    [FIELD_RESULTS] = {read_results, "a list of results, such as pass and fail"},
    [FIELD_LEVEL] = {read_level, "must or should"},
    [FIELD_KIND] = {read_kind, "the kind of a check, such as phase or aspect"},
};

static bool refuse(const json_t *json, const char *path, const char *wanted, GError **error)
{
    if (json_is_array(json) || json_is_object(json))
        return error_input(error, "%s should be %s", path, wanted);
    g_autofree char *seen = json_dumps(json, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    return error_input(error, "%s is %.60s, but should be %s", path, seen, wanted);
}

static bool read_object(const Field *fields, const json_t *json, void *object, const char *path,
                        GError **error);

static bool read_list(const Field *field, const json_t *json, GPtrArray *items, const char *path,
                      GError **error)
{
    if (!json_is_array(json))
        return refuse(json, path, "a list", error);
    for (size_t i = 0; i < json_array_size(json); i++) {
        g_autofree char *item_path = g_strdup_printf("%s[%zu]", path, i);
        void *item = field->new_item();
        g_ptr_array_add(items, item);
        if (!read_object(field->fields, json_array_get(json, i), item, item_path, error))
            return false;
        if (field->after_reading)
            field->after_reading(item, json_array_get(json, i));
    }
    return true;
}

static bool read_member(const Field *field, const json_t *json, void *member, const char *path,
                        GError **error)
{
    if (!json || json_is_null(json))
        return !field->required || error_input(error, "%s is missing", path);
    if (field->type == FIELD_GROUP)
        return read_object(field->fields, json, member, path, error);
    if (field->type == FIELD_LIST)
        return read_list(field, json, *(GPtrArray **)member, path, error);
    return readers[field->type].read(json, member) ||
           refuse(json, path, readers[field->type].wanted, error);
}

static bool read_object(const Field *fields, const json_t *json, void *object, const char *path,
                        GError **error)
{
    if (!json_is_object(json))
        return refuse(json, *path ? path : "the content", "an object", error);
    for (const Field *field = fields; field->key; field++) {
        g_autofree char *key_path = g_strconcat(path, *path ? "." : "", field->key, NULL);
        if (!read_member(field, json_object_get(json, field->key), (char *)object + field->offset,
                         key_path, error))
            return false;
    }
    return true;
}

bool fields_from_json(const Field *fields, const json_t *json, void *object, const char *origin,
                      GError **error)
{
    if (read_object(fields, json, object, "", error))
        return true;
    g_prefix_error(error, "%s: ", origin);
    return false;
}
