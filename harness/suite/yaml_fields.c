// Reading the values of a YAML tree into the fields of a struct.
#include "harness/model/abilities.h"
#include "harness/suite/yaml_tree.h"

#include <math.h>
#include <string.h>

bool yaml_fail_unknown(const YamlNode *node, const char *what, const char *word,
                       const char *const *known, GError **error)
{
    return error_unknown_word(error, node->path, node->line, what, word, known);
}

static bool fail_kind(const YamlNode *node, const char *wanted, GError **error)
{
    if (node->label)
        return yaml_fail(node, error, "'%s' must be %s", node->label, wanted);
    return yaml_fail(node, error, "this entry must be %s", wanted);
}

static bool fail_key(const YamlNode *value, const YamlKey *keys, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (; keys->key; keys++)
        g_ptr_array_add(names, (gpointer)keys->key);
    g_ptr_array_add(names, NULL);
    return yaml_fail_unknown(value, "key", value->key, (const char *const *)names->pdata, error);
}

bool yaml_read_map(const YamlNode *map, const YamlKey *keys, void *target, GError **error)
{
    if (map->kind != NODE_MAP)
        return fail_kind(map, "a map of keys to values", error);
    for (guint i = 0; i < map->children->len; i++) {
        const YamlNode *value = map->children->pdata[i];
        const YamlKey *row = keys;
        while (row->key && strcmp(row->key, value->key) != 0)
            row++;
        if (!row->key)
            return fail_key(value, keys, error);
        if (!row->read(value, (char *)target + row->offset, error))
            return false;
    }
    return true;
}

const YamlNode *yaml_find(const YamlNode *map, const char *key)
{
    for (guint i = 0; map->kind == NODE_MAP && i < map->children->len; i++) {
        const YamlNode *value = map->children->pdata[i];
        if (strcmp(value->key, key) == 0)
            return value;
    }
    return NULL;
}

bool yaml_read_text(const YamlNode *value, void *field, GError **error)
{
    if (value->kind != NODE_TEXT)
        return fail_kind(value, "text; put it in quotes if it starts with { or [", error);
    if (!*value->text)
        return fail_kind(value, "given a value", error);
    char **text = field;
    g_free(*text);
    *text = g_strdup(value->text);
    return true;
}

bool yaml_read_texts(const YamlNode *value, void *field, GError **error)
{
    if (value->kind != NODE_LIST)
        return fail_kind(value, "a list, such as [a, b]", error);
    g_auto(GStrv) texts = g_new0(char *, value->children->len + 1);
    for (guint i = 0; i < value->children->len; i++) {
        const YamlNode *item = value->children->pdata[i];
        if (item->kind != NODE_TEXT)
            return fail_kind(item, "text; put it in quotes if it holds {, [ or a colon", error);
        texts[i] = g_strdup(item->text);
    }
    GStrv *result = field;
    g_strfreev(*result);
    *result = g_steal_pointer(&texts);
    return true;
}

bool yaml_read_unsigned(const YamlNode *value, void *field, GError **error)
{
    guint64 number;
    if (value->kind != NODE_TEXT ||
        !g_ascii_string_to_unsigned(value->text, 10, 0, G_MAXINT, &number, NULL))
        return fail_kind(value, "a whole number from 0 to 2147483647", error);
    *(unsigned *)field = number;
    return true;
}

bool yaml_read_number(const YamlNode *value, void *field, GError **error)
{
    char *end = NULL;
    double number = value->kind == NODE_TEXT ? g_ascii_strtod(value->text, &end) : NAN;
    if (!isfinite(number) || !end || end == value->text || *end)
        return fail_kind(value, "a number", error);
    *(double *)field = number;
    return true;
}

bool yaml_read_choice(const YamlNode *value, const char *what, const char *const *names,
                      unsigned *index, GError **error)
{
    g_autofree char *word = NULL;
    if (!yaml_read_text(value, &word, error))
        return false;
    for (*index = 0; names[*index]; ++*index)
        if (g_strcmp0(names[*index], word) == 0)
            return true;
    return yaml_fail_unknown(value, what, word, names, error);
}

bool yaml_read_flag(const YamlNode *value, void *field, GError **error)
{
    // YAML's words for the two, in pairs.
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "n", "y"};
    for (size_t i = 0; value->kind == NODE_TEXT && i < G_N_ELEMENTS(words); i++) {
        if (g_ascii_strcasecmp(value->text, words[i]) == 0) {
            *(bool *)field = i % 2;
            return true;
        }
    }
    return fail_kind(value, "true or false", error);
}

bool yaml_read_bits(const YamlNode *value, const char *what, const char *const *names,
                    unsigned *bits, GError **error)
{
    g_auto(GStrv) words = NULL;
    if (!yaml_read_texts(value, &words, error))
        return false;
    *bits = 0;
    for (guint i = 0; words && words[i]; i++) {
        unsigned bit = bit_of_name(names, words[i]);
        if (!bit)
            return yaml_fail_unknown(value->children->pdata[i], what, words[i], names, error);
        *bits |= bit;
    }
    return true;
}

bool yaml_read_abilities(const YamlNode *value, void *field, GError **error)
{
    return yaml_read_bits(value, "ability", ability_names, field, error);
}
