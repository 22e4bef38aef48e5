#include "harness/suite/adapter_tree.h"

#include "harness/suite/adapter_convert.h"
#include "harness/suite/adapter_names.h"
#include "harness/suite/placeholders.h"
#include "lib/text.h"

#include <stdlib.h>

// The maps that are inherited entry by entry. In some, a plain value is short for one entry.
static const struct {
    const char *key, *plain_entry;
} groups[] = {
    {"profiles", "files"}, {"hz", "ask"},         {"warmup_ms", "all"}, {"counters", "names"},
    {"probe", "command"},  {"environment", NULL}, {"budgets", NULL},
};

// Each gets a map of its own, since an alias shares its entries. One that is null stays so.
static void spell_out_groups(YamlNode *root)
{
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        const YamlNode *given = yaml_find(root, groups[i].key);
        guint index;
        if (!groups[i].plain_entry || !g_ptr_array_find(root->children, given, &index))
            continue;
        YamlNode *group = yaml_tree_add(root, given);
        if (given->kind != NODE_MAP) {
            YamlNode *entry = group;
            entry->key = groups[i].plain_entry;
            group = yaml_tree_add(root, &(YamlNode){NODE_MAP, given->path, given->line, given->key,
                                                    given->label, .is_null = given->is_null});
            g_ptr_array_add(group->children, entry);
        }
        root->children->pdata[index] = group;
    }
}

static char *folder_of(const YamlNode *node)
{
    g_autofree char *absolute = g_canonicalize_filename(node->path, NULL);
    return g_path_get_dirname(absolute);
}

static char *find_base(const YamlNode *extends, GError **error)
{
    g_autofree char *name = NULL;
    if (!yaml_read_text(extends, &name, error))
        return NULL;
    g_auto(GStrv) bundled = adapter_bundled_names();
    if (g_strv_contains((const char *const *)bundled, name))
        return adapter_bundled_path(name, ".yaml");
    g_autofree char *folder = folder_of(extends);
    g_autofree char *path = g_canonicalize_filename(name, folder);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&path);
    const char *nearest = text_nearest(name, (const char *const *)bundled);
    yaml_fail(extends, error,
              "extends: there is no file %s, and no bundled adapter '%s'; the nearest is '%s'",
              path, name, nearest ? nearest : "");
    return NULL;
}

static bool check_no_circle(const GPtrArray *trees, const YamlNode *extends, const char *base,
                            GError **error)
{
    g_autofree char *real_base = realpath(base, NULL);
    g_autoptr(GString) circle = g_string_new(NULL);
    for (guint i = 0; i < trees->len; i++) {
        const char *path = ((const YamlNode *)trees->pdata[i])->path;
        g_autofree char *real = realpath(path, NULL);
        if (circle->len > 0 || g_strcmp0(real, real_base) == 0)
            g_string_append_printf(circle, "%s extends ", path);
    }
    return circle->len == 0 ||
           yaml_fail(extends, error, "extends: this is a circle: %s%s", circle->str, base);
}

static void fill_texts(YamlNode *node, const PlaceholderValues *values)
{
    if (node->kind == NODE_TEXT) {
        g_autofree char *filled = placeholders_fill_text(node->text, values);
        node->text = g_intern_string(filled);
    }
    for (guint i = 0; node->children && i < node->children->len; i++)
        fill_texts(node->children->pdata[i], values);
}

// {here} stays the folder of the file in which it is written.
static void pin_here(YamlNode *base, const YamlNode *first)
{
    g_auto(PlaceholderValues) values = {0};
    values.text[PLACEHOLDER_HERE] = folder_of(base);
    g_autofree char *folder = folder_of(first);
    if (!g_str_equal(folder, values.text[PLACEHOLDER_HERE]))
        fill_texts(base, &values);
}

// `base` may be NULL. A null takes an entry away.
static GPtrArray *merge_entries(const YamlNode *own, const YamlNode *base)
{
    GPtrArray *entries = g_ptr_array_new();
    for (guint i = 0; base && i < base->children->len; i++) {
        YamlNode *entry = base->children->pdata[i];
        if (!yaml_find(own, entry->key))
            g_ptr_array_add(entries, entry);
    }
    for (guint i = 0; i < own->children->len; i++)
        if (!((YamlNode *)own->children->pdata[i])->is_null)
            g_ptr_array_add(entries, own->children->pdata[i]);
    return entries;
}

// `map` may be NULL.
static void remove_key(const YamlNode *map, const char *key)
{
    if (map)
        g_ptr_array_remove(map->children, (gpointer)yaml_find(map, key));
}

// A misspelt key would take nothing away, and nobody would notice.
static bool check_nulls(const YamlNode *own, const YamlNode *base, GError **error)
{
    for (guint i = 0; i < own->children->len; i++) {
        const YamlNode *entry = own->children->pdata[i];
        if (entry->is_null && !(base && yaml_find(base, entry->key)))
            return yaml_fail(entry, error, "'%s' is not inherited, so null cannot take it away",
                             entry->label);
    }
    return true;
}

// That one command needs little confinement says nothing of another.
static bool loosens_confinement(const YamlNode *own, const YamlNode *base)
{
    const YamlNode *confine = yaml_find(base, "confine"), *system = yaml_find(own, "system");
    return confine && system && !system->is_null &&
           (g_strcmp0(confine->text, "nothing") == 0 || g_strcmp0(confine->text, "network") == 0);
}

static bool inherit_entries(YamlNode *map, const YamlNode *inherited, GError **error)
{
    if (!map || map->kind != NODE_MAP || map->is_null)
        return true;
    if (inherited && inherited->kind != NODE_MAP)
        inherited = NULL;
    if (!check_nulls(map, inherited, error))
        return false;
    GPtrArray *entries = merge_entries(map, inherited);
    g_ptr_array_unref(map->children);
    map->children = entries;
    return true;
}

static bool inherit(YamlNode *own, YamlNode *base, GError **error)
{
    remove_key(own, "extends");
    if (!check_nulls(own, base, error))
        return false;
    remove_key(base, "name");
    remove_key(yaml_find(base, "probe"), "fallback");
    if (loosens_confinement(own, base))
        remove_key(base, "confine");
    if (yaml_find(own, "confine"))
        remove_key(base, "side_by_side");
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
        if (!inherit_entries((YamlNode *)yaml_find(own, groups[i].key),
                             yaml_find(base, groups[i].key), error))
            return false;
    // The root does not own its array, so that is filled anew.
    GPtrArray *keys = merge_entries(own, base);
    g_ptr_array_set_size(own->children, 0);
    g_ptr_array_extend_and_steal(own->children, keys);
    return true;
}

GPtrArray *adapter_tree_load(const char *path, GError **error)
{
    g_autoptr(GPtrArray) trees = g_ptr_array_new_with_free_func((GDestroyNotify)yaml_tree_free);
    g_autofree char *next = g_strdup(path);
    while (next) {
        YamlNode *root = yaml_tree_load(next, error);
        if (!root)
            return NULL;
        g_ptr_array_add(trees, root);
        spell_out_groups(root);
        if (!adapter_convert(root, error))
            return NULL;
        g_clear_pointer(&next, g_free);
        const YamlNode *extends = yaml_find(root, "extends");
        if (extends &&
            !((next = find_base(extends, error)) && check_no_circle(trees, extends, next, error)))
            return NULL;
        pin_here(root, trees->pdata[0]);
    }
    for (guint i = trees->len - 1; i > 0; i--)
        if (!inherit(trees->pdata[i - 1], trees->pdata[i], error))
            return NULL;
    return g_steal_pointer(&trees);
}
