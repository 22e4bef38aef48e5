#include "harness/suite/adapter_convert.h"

#include "lib/counters.h"

#include <string.h>

typedef struct {
    const char *old, *group;
    const char *entry; // NULL for a map whose entries are the group's
} Move;

static const Move moves[] = {
    {"max_hz", "hz", "max"},
    {"default_hz", "hz", "default"},
    {"runtime_warmup_ms", "warmup_ms", NULL},
    {"export", "profiles", "export"},
    {"format", "profiles", "format"},
    {"return_addresses", "profiles", "return_addresses"},
    {"drain_ms", "profiles", "drain_ms"},
    {"streams", "profiles", "streams"},
    {"learns_in_order", "profiles", "in_order"},
    {"counters_from", "counters", NULL},
    {"remedy", "probe", "remedy"},
    {"fallback", "probe", "fallback"},
};

static bool is_our_counter(const char *name)
{
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        if (g_str_equal(name, counter_name(counter)))
            return true;
    return false;
}

// A profiler may have a counter that is called `url`, so the value has the last word.
static bool is_a_name(const YamlNode *entry)
{
    static const char *const of_today[] = {"names", "url", "lag_ms", NULL};
    return entry->kind == NODE_TEXT && g_str_equal(entry->key, entry->label) &&
           (is_our_counter(entry->text) ||
            !(g_strv_contains(of_today, entry->key) || strstr(entry->text, "://")));
}

// `counters` was the map that is now its `names`.
static void convert_counters(YamlNode *root)
{
    const YamlNode *counters = yaml_find(root, "counters");
    if (!counters)
        return;
    for (guint i = 0; i < counters->children->len; i++)
        if (!is_a_name(counters->children->pdata[i]))
            return;
    YamlNode *names = yaml_tree_add(root, counters);
    names->key = "names";
    g_ptr_array_set_size(counters->children, 0);
    g_ptr_array_add(counters->children, names);
}

static YamlNode *group_for(YamlNode *root, const Move *move, const YamlNode *old)
{
    YamlNode *group = (YamlNode *)yaml_find(root, move->group);
    if (!group) {
        group = yaml_tree_add(
            root, &(YamlNode){NODE_MAP, old->path, old->line, move->group, .label = old->label});
        g_ptr_array_add(root->children, group);
    }
    // Beside an old key, a null is about the group's first entry alone.
    group->is_null = false;
    return group;
}

static bool add_entry(YamlNode *root, YamlNode *group, const char *key, const YamlNode *value,
                      const YamlNode *old, GError **error)
{
    const YamlNode *twin = yaml_find(group, key);
    if (twin)
        return yaml_fail(old, error,
                         "'%s' is the older spelling of '%s' under '%s', which line %zu gives too; "
                         "keep that one",
                         old->key, key, group->key, twin->line);
    YamlNode *entry = yaml_tree_add(root, value);
    entry->key = key;
    g_ptr_array_add(group->children, entry);
    return true;
}

static bool add_entries(YamlNode *root, YamlNode *group, const YamlNode *old, GError **error)
{
    if (old->kind != NODE_MAP)
        return yaml_fail(old, error, "'%s' must be a map, whose entries now go under '%s'",
                         old->key, group->key);
    for (guint i = 0; i < old->children->len; i++) {
        const YamlNode *entry = old->children->pdata[i];
        if (!add_entry(root, group, entry->key, entry, old, error))
            return false;
    }
    return true;
}

// It replaced an inherited one whole, so the lag goes with the URL.
static bool add_server(YamlNode *root, YamlNode *group, const YamlNode *old, GError **error)
{
    if (!old->is_null && !yaml_find(old, "url"))
        return yaml_fail(old, error, "%s takes {url: URL}, and perhaps lag_ms", old->key);
    if (!(old->is_null ? add_entry(root, group, "url", old, old, error)
                       : add_entries(root, group, old, error)))
        return false;
    const YamlNode no_lag = {NODE_TEXT, old->path, old->line, .text = "0"};
    return yaml_find(group, "lag_ms") || add_entry(root, group, "lag_ms", &no_lag, old, error);
}

bool adapter_convert(YamlNode *root, GError **error)
{
    convert_counters(root);
    for (const Move *move = moves; move < moves + G_N_ELEMENTS(moves); move++) {
        const YamlNode *old = yaml_find(root, move->old);
        if (!old)
            continue;
        g_ptr_array_remove(root->children, (gpointer)old);
        YamlNode *group = group_for(root, move, old);
        bool is_moved = move->entry ? add_entry(root, group, move->entry, old, old, error)
                        : g_str_equal(move->group, "counters")
                            ? add_server(root, group, old, error)
                            : add_entries(root, group, old, error);
        if (!is_moved)
            return false;
    }
    return true;
}
