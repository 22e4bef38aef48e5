// Finding and reading an adapter's YAML file.
#include "harness/suite/adapter.h"

#include "harness/suite/adapter_tree.h"
#include "harness/suite/budgets.h"
#include "harness/suite/manifest.h"
#include "harness/suite/yaml_tree.h"
#include "lib/counters.h"
#include "lib/text.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static bool read_command(const YamlNode *value, void *field, GError **error)
{
    if (value->kind != NODE_LIST || value->children->len == 0)
        return yaml_fail(value, error,
                         "%s takes a list of arguments, as in [my-profiler, -o, "
                         "\"{profile}\"]; no shell reads it",
                         value->label);
    for (guint i = 0; i < value->children->len; i++) {
        const YamlNode *word = value->children->pdata[i];
        if (word->kind == NODE_MAP)
            return yaml_fail(word, error,
                             "put quotes around an argument that has braces or a "
                             "colon, as in \"{profile}\"");
    }
    return yaml_read_texts(value, field, error);
}

static bool read_signal(const YamlNode *value, void *field, GError **error)
{
    g_autofree char *text = NULL;
    if (!yaml_read_text(value, &text, error))
        return false;
    const char *name = g_ascii_strncasecmp(text, "SIG", 3) == 0 ? text + 3 : text;
    for (int number = 1; number < NSIG; number++) {
        const char *known = sigabbrev_np(number);
        if (known && g_ascii_strcasecmp(name, known) == 0) {
            *(int *)field = number;
            return true;
        }
    }
    return yaml_fail(value, error, "there is no signal '%s'; use a name such as INT or TERM", text);
}

static bool read_modes(const YamlNode *value, void *field, GError **error)
{
    return yaml_read_bits(value, "mode", mode_names, field, error);
}

static bool read_runtimes(const YamlNode *value, void *field, GError **error)
{
    unsigned *runtimes = field;
    for (guint i = 0; value->kind == NODE_LIST && i < value->children->len; i++)
        if (!manifests_read_runtime(value->children->pdata[i], &(const Runtime *){0}, error))
            return false;
    return yaml_read_bits(value, "runtime", runtime_names(), runtimes, error) &&
           (*runtimes || yaml_fail(value, error, "'runtimes' is empty; leave it out for native"));
}

static bool read_environment(const YamlNode *value, void *field, GError **error)
{
    if (value->kind != NODE_MAP)
        return yaml_fail(value, error, "environment takes a map, as in {NAME: VALUE}");
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();
    for (guint i = 0; i < value->children->len; i++) {
        const YamlNode *entry = value->children->pdata[i];
        if (!*entry->key || strchr(entry->key, '='))
            return yaml_fail(entry, error, "'%s' is no name of a variable", entry->key);
        if (entry->kind != NODE_TEXT)
            return yaml_fail(entry, error, "put quotes around a value that starts with { or [");
        g_autofree char *setting = g_strconcat(entry->key, "=", entry->text, NULL);
        g_strv_builder_add(settings, setting);
    }
    *(GStrv *)field = g_strv_builder_end(settings);
    return true;
}

static bool read_readiness(const YamlNode *value, void *field, GError **error)
{
    static const YamlKey keys[] = {
        {"output", yaml_read_text, offsetof(Readiness, output)},
        {"file", yaml_read_text, offsetof(Readiness, file)},
        {"delay_ms", yaml_read_unsigned, offsetof(Readiness, delay_ms)},
        {"perf_event", yaml_read_flag, offsetof(Readiness, perf_event)},
        {"modes", read_modes, offsetof(Readiness, modes)},
        {0},
    };
    Readiness *ready = field;
    if (value->kind == NODE_MAP && !yaml_read_map(value, keys, ready, error))
        return false;
    ready->given = ready->perf_event || (ready->output && *ready->output) ||
                   (ready->file && *ready->file) ||
                   (value->kind == NODE_MAP && yaml_find(value, "delay_ms"));
    return ready->given ||
           yaml_fail(
               value, error,
               "ready takes {output: TEXT}, {file: PATH}, {perf_event: true} or {delay_ms: N}");
}

static bool read_counter_map(const YamlNode *value, void *field, GError **error)
{
    if (value->kind != NODE_MAP)
        return yaml_fail(value, error, "%s takes a map from the profiler's names to ours",
                         value->label);
    GHashTable *map = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    *(GHashTable **)field = map;
    const char *names[COUNTER_COUNT + 1] = {NULL};
    for (Counter i = 0; i < COUNTER_COUNT; i++)
        names[i] = counter_name(i);

    for (guint i = 0; i < value->children->len; i++) {
        const YamlNode *entry = value->children->pdata[i];
        char *ours = NULL;
        if (!yaml_read_text(entry, &ours, error))
            return false;
        g_hash_table_insert(map, g_strdup(entry->key), ours);
        if (!g_strv_contains(names, ours))
            return yaml_fail(entry, error,
                             "we have no counter '%s'; did you mean '%s'? The "
                             "profiler's name goes on the left",
                             ours, text_nearest(ours, names));
    }
    return true;
}

static bool read_url(const YamlNode *value, void *field, GError **error)
{
    g_autofree char *text = NULL;
    g_autoptr(GError) cause = NULL;
    return yaml_read_text(value, &text, error) && (loopback_url_parse(field, text, &cause) ||
                                                   yaml_fail(value, error, "%s", cause->message));
}

static bool read_confinement(const YamlNode *value, void *field, GError **error)
{
    static const char *const names[] = {"nothing", "network", "namespaces", "guest", NULL};
    return yaml_read_choice(value, "confinement", names, field, error);
}

static bool read_return_addresses(const YamlNode *value, void *field, GError **error)
{
    static const char *const names[] = {"unknown", "as-is", "minus-one", NULL};
    return yaml_read_choice(value, "kind of address", names, field, error);
}

// The readers of groups fill several members, so their field is the whole adapter.
static bool read_profiles(const YamlNode *value, void *adapter, GError **error)
{
    static const YamlKey keys[] = {
        {"files", yaml_read_text, offsetof(Adapter, profiles)},
        {"export", read_command, offsetof(Adapter, export)},
        {"format", yaml_read_text, offsetof(Adapter, format)},
        {"return_addresses", read_return_addresses, offsetof(Adapter, return_addresses)},
        {"drain_ms", yaml_read_unsigned, offsetof(Adapter, drain_ms)},
        {"streams", yaml_read_flag, offsetof(Adapter, streams)},
        {"in_order", yaml_read_flag, offsetof(Adapter, learns_in_order)},
        {0},
    };
    if (yaml_find(value, "profile"))
        return yaml_fail(value, error, "put quotes around a glob, as in \"{profile}\"");
    return yaml_read_map(value, keys, adapter, error);
}

static bool read_rates(const YamlNode *value, void *adapter, GError **error)
{
    static const YamlKey keys[] = {
        {"ask", yaml_read_unsigned, offsetof(Adapter, hz.ask)},
        {"max", yaml_read_unsigned, offsetof(Adapter, hz.max)},
        {"default", yaml_read_unsigned, offsetof(Adapter, hz.by_default)},
        {0},
    };
    return yaml_read_map(value, keys, adapter, error);
}

static bool read_warm_ups(const YamlNode *value, void *adapter, GError **error)
{
    YamlKey keys[MAX_RUNTIMES + 2] = {{"all", yaml_read_unsigned, offsetof(Adapter, warmup_ms)}};
    for (guint i = 0; i < value->children->len; i++) {
        const char *name = ((const YamlNode *)value->children->pdata[i])->key;
        if (!g_str_equal(name, keys[0].key))
            runtime_find(name); // admits a stranger, where that is allowed
    }
    for (const Runtime *runtime = runtime_list(); runtime->name; runtime++)
        keys[runtime->index + 1] =
            (YamlKey){runtime->name, yaml_read_unsigned,
                      offsetof(Adapter, runtime_warmup_ms) + runtime->index * sizeof(unsigned)};
    return yaml_read_map(value, keys, adapter, error);
}

static bool read_counters(const YamlNode *value, void *adapter, GError **error)
{
    static const YamlKey keys[] = {
        {"names", read_counter_map, offsetof(Adapter, counters)},
        {"url", read_url, offsetof(Adapter, counter_server.url)},
        {"lag_ms", yaml_read_unsigned, offsetof(Adapter, counter_server.lag_ms)},
        {0},
    };
    return yaml_read_map(value, keys, adapter, error);
}

static bool read_probe(const YamlNode *value, void *adapter, GError **error)
{
    static const YamlKey keys[] = {
        {"command", read_command, offsetof(Adapter, probe)},
        {"remedy", yaml_read_text, offsetof(Adapter, remedy)},
        {"fallback", yaml_read_text, offsetof(Adapter, fallback)},
        {0},
    };
    return yaml_read_map(value, keys, adapter, error);
}

static const YamlKey adapter_keys[] = {
    {"name", yaml_read_text, offsetof(Adapter, name)},
    {"extends", NULL, 0}, // gone from the tree by now, but suggested for a misspelt key
    {"launch", read_command, offsetof(Adapter, launch)},
    {"attach", read_command, offsetof(Adapter, attach)},
    {"system", read_command, offsetof(Adapter, system)},
    {"ready", read_readiness, offsetof(Adapter, ready)},
    {"stop", read_signal, offsetof(Adapter, stop_signal)},
    {"profiles", read_profiles, 0},
    {"hz", read_rates, 0},
    {"warmup_ms", read_warm_ups, 0},
    {"timeout_ms", yaml_read_unsigned, offsetof(Adapter, timeout_ms)},
    {"lacks", yaml_read_abilities, offsetof(Adapter, lacks)},
    {"runtimes", read_runtimes, offsetof(Adapter, runtimes)},
    {"environment", read_environment, offsetof(Adapter, environment)},
    {"counters", read_counters, 0},
    {"confine", read_confinement, offsetof(Adapter, confinement)},
    {"side_by_side", yaml_read_flag, offsetof(Adapter, runs_side_by_side)},
    {"budgets", budgets_read, offsetof(Adapter, budgets)},
    {"version", read_command, offsetof(Adapter, version)},
    {"probe", read_probe, 0},
    {0},
};

static bool fail_as_unknown(const char *name, GError **error)
{
    g_auto(GStrv) bundled = adapter_bundled_names();
    g_autofree char *known = g_strjoinv(", ", bundled);
    const char *nearest = text_nearest(name, (const char *const *)bundled);
    return error_input(
        error, "'%s' is neither a file nor a bundled adapter; did you mean '%s'? Those are %s",
        name, nearest ? nearest : "", known);
}

// A file is looked for beside the adapter, and then in the current folder.
static bool find_fallback(Adapter *adapter, const char **key, GError **error)
{
    *key = "probe.fallback";
    if (!adapter->fallback)
        return true;
    g_auto(GStrv) bundled = adapter_bundled_names();
    if (g_strv_contains((const char *const *)bundled, adapter->fallback))
        return true;
    g_autofree char *beside = g_canonicalize_filename(adapter->fallback, adapter->folder);
    if (g_file_test(beside, G_FILE_TEST_IS_REGULAR)) {
        g_free(adapter->fallback);
        adapter->fallback = g_steal_pointer(&beside);
    }
    return g_file_test(adapter->fallback, G_FILE_TEST_IS_REGULAR) ||
           fail_as_unknown(adapter->fallback, error);
}

// `key` is as adapter_check() gives it.
static const YamlNode *find_place(const YamlNode *root, const char *key)
{
    g_auto(GStrv) steps = g_strsplit(key, ".", 2);
    const YamlNode *place = yaml_find(root, steps[0]);
    return place && steps[1] ? yaml_find(place, steps[1]) : place;
}

static Adapter *load_file(const char *path, GError **error)
{
    g_autoptr(GPtrArray) trees = adapter_tree_load(path, error);
    const YamlNode *root = trees ? trees->pdata[0] : NULL;
    g_autoptr(Adapter) adapter = adapter_new(NULL);
    if (!root || !yaml_read_map(root, adapter_keys, adapter, error))
        return NULL;
    adapter->states_confinement = yaml_find(root, "confine") != NULL;
    if (!adapter->name)
        adapter->name = adapter_name_of_file(path);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_free(adapter->folder);
    adapter->folder = g_path_get_dirname(absolute);

    const char *key;
    g_autoptr(GError) cause = NULL;
    if (adapter_check(adapter, &key, &cause) && find_fallback(adapter, &key, &cause))
        return g_steal_pointer(&adapter);
    const YamlNode *place = key ? find_place(root, key) : NULL;
    yaml_fail(place ? place : root, error, "%s%s%s", place ? place->label : "", place ? ": " : "",
              cause->message);
    return NULL;
}

Adapter *adapter_load(const char *name_or_path, GError **error)
{
    g_auto(GStrv) bundled = adapter_bundled_names();
    if (g_strv_contains((const char *const *)bundled, name_or_path)) {
        g_autofree char *path = adapter_bundled_path(name_or_path, ".yaml");
        return load_file(path, error);
    }
    if (strpbrk(name_or_path, "/.") || g_file_test(name_or_path, G_FILE_TEST_EXISTS))
        return load_file(name_or_path, error);
    fail_as_unknown(name_or_path, error);
    return NULL;
}
