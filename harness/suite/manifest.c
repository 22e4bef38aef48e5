#include "harness/suite/manifest.h"

#include "harness/model/abilities.h"
#include "harness/suite/builds.h"
#include "harness/suite/installation.h"
#include "lib/files.h"
#include "lib/input/text_file.h"

#include <string.h>

typedef struct {
    char *name, *control, *name_pattern;
    Language language;
    Runtime runtime;
} Manifest;

static void manifest_clear(Manifest *manifest)
{
    g_free(manifest->name);
    g_free(manifest->control);
    g_free(manifest->name_pattern);
    g_strfreev(manifest->language.suffixes);
    g_free(manifest->language.comment);
    g_free(manifest->language.tool_variable);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Manifest, manifest_clear)

static bool read_suffixes(const YamlNode *value, void *field, GError **error)
{
    if (!yaml_read_texts(value, field, error))
        return false;
    for (char **suffix = *(GStrv *)field; *suffix; suffix++) {
        const Language *owner = language_of(*suffix);
        if (owner)
            return yaml_fail(value, error, "the suffix %s is in %s already", *suffix,
                             owner->manifest);
        if (!g_regex_match_simple("^\\.[\\w+]+$", *suffix, 0, 0) || g_str_equal(*suffix, ".yaml"))
            return yaml_fail(value, error, "'%s' is no suffix for a source, as .rb is", *suffix);
    }
    return value->children->len > 0 || yaml_fail(value, error, "'suffixes' is empty");
}

static bool read_variable(const YamlNode *value, void *field, GError **error)
{
    return yaml_read_text(value, field, error) &&
           (g_regex_match_simple("^[A-Za-z_]\\w*$", value->text, 0, 0) ||
            yaml_fail(value, error, "'%s' is no name of a variable", value->text));
}

static bool read_spellings(const YamlNode *value, void *field, GError **error)
{
    unsigned *unused = field;
    bool is_read = yaml_read_bits(value, "spelling", spelling_rule_names, unused, error);
    *unused = ~*unused;
    return is_read;
}

// Only the builder, ci/setup or the tests use the value.
static bool check_text(const YamlNode *value, void *field G_GNUC_UNUSED, GError **error)
{
    g_autofree char *text = NULL;
    return yaml_read_text(value, &text, error);
}

static bool check_version(const YamlNode *value, void *field, GError **error)
{
    return check_text(value, field, error) &&
           (builds_is_version(value->text) ||
            yaml_fail(value, error, "'%s' is no version, as 3.12 is", value->text));
}

static bool check_texts(const YamlNode *value, void *field G_GNUC_UNUSED, GError **error)
{
    g_auto(GStrv) texts = NULL;
    return yaml_read_texts(value, &texts, error);
}

// The builder reads the same file as bare words, in workloads/manifest.bash.
static bool check_builder_can_read(const YamlNode *root, const char *file_text, GError **error)
{
    static const char *const keys[] = {"runtime",       "suffixes", "comment", "tool",
                                       "tool_variable", "packages", "since",   "versions_at"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const YamlNode *value = yaml_find(root, keys[i]);
        g_autofree char *plain_key = g_strconcat("(?<![\\w\"'])", keys[i], ":", NULL);
        if (value && !g_regex_match_simple(plain_key, file_text, G_REGEX_RAW, 0))
            return yaml_fail(value, error, "write '%s:' with no quotes and no space", keys[i]);
        if (value && value->kind == NODE_TEXT && strpbrk(value->text, "[]{},\"'"))
            return yaml_fail(value, error, "'%s' cannot hold a bracket, a comma or a quote",
                             keys[i]);
    }
    const YamlNode *comment = yaml_find(root, "comment");
    return !strpbrk(comment->text, " \t\n") ||
           yaml_fail(comment, error, "'comment' is the mark alone, with no space");
}

// Those after `control` describe the runtime, and go with it.
static const YamlKey manifest_keys[] = {
    {"runtime", yaml_read_text, offsetof(Manifest, name)},
    {"suffixes", read_suffixes, offsetof(Manifest, language.suffixes)},
    {"comment", yaml_read_text, offsetof(Manifest, language.comment)},
    {"tool", check_text, 0},
    {"tool_variable", read_variable, offsetof(Manifest, language.tool_variable)},
    {"packages", check_texts, 0},
    {"since", check_version, 0},
    {"versions_at", check_texts, 0},
    {"disassembled", yaml_read_flag, offsetof(Manifest, language.is_disassembled)},
    {"truth_adds", check_texts, 0},
    {"control", yaml_read_text, offsetof(Manifest, control)},
    {"own_samples", yaml_read_flag, offsetof(Manifest, runtime.has_own_samples)},
    {"optional", yaml_read_flag, offsetof(Manifest, runtime.is_optional)},
    {"early_warm_up", yaml_read_flag, offsetof(Manifest, runtime.warms_up_early)},
    {"spellings", read_spellings, offsetof(Manifest, runtime.spellings.unused_rules)},
    {"name_pattern", yaml_read_text, offsetof(Manifest, name_pattern)},
    {0},
};

static bool check_keys(const YamlNode *root, GError **error)
{
    static const char *const required[] = {"runtime", "suffixes", "comment", "tool", "packages"};
    for (size_t i = 0; i < G_N_ELEMENTS(required); i++)
        if (!yaml_find(root, required[i]))
            return yaml_fail(root, error, "the key '%s' is missing", required[i]);
    bool is_of_runtime = false;
    for (const YamlKey *row = manifest_keys; row->key && !yaml_find(root, "control"); row++) {
        is_of_runtime |= g_str_equal(row->key, "control");
        if (is_of_runtime && yaml_find(root, row->key))
            return yaml_fail(yaml_find(root, row->key), error,
                             "'%s' belongs in the manifest that has the runtime's `control`",
                             row->key);
    }
    return true;
}

static bool compile_pattern(Manifest *manifest, const YamlNode *node, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GRegex) regex =
        g_regex_new(manifest->name_pattern, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, &cause);
    if (!regex || g_regex_get_capture_count(regex) == 0)
        return yaml_fail(node, error, "%s",
                         cause ? cause->message : "'name_pattern' needs a group around the name");
    manifest->runtime.spellings.pattern = g_steal_pointer(&regex);
    return true;
}

// A baseline lists runtimes among modes and abilities, and has conditions on them.
static Runtime *add_runtime(const YamlNode *name, GError **error)
{
    Runtime *runtime = NULL;
    if (!g_regex_match_simple("^[a-z][a-z0-9_]*$", name->text, 0, 0))
        yaml_fail(name, error, "a runtime's name takes small letters, then digits and _ too");
    else if (bit_of_name(mode_names, name->text) || bit_of_name(ability_names, name->text))
        yaml_fail(name, error, "'%s' is the name of a mode or an ability", name->text);
    else if (!(runtime = runtime_add(name->text)))
        yaml_fail(name, error, "there can be at most %d runtimes", MAX_RUNTIMES);
    return runtime;
}

static bool add_manifest(const YamlNode *root, const char *text, GError **error)
{
    g_auto(Manifest) manifest = {.runtime = {.has_own_samples = true, .is_optional = true}};
    Runtime *runtime = NULL;
    if (!yaml_read_map(root, manifest_keys, &manifest, error) || !check_keys(root, error) ||
        !check_builder_can_read(root, text, error) ||
        !(runtime = add_runtime(yaml_find(root, "runtime"), error)))
        return false;
    if (manifest.control && runtime->control)
        return yaml_fail(yaml_find(root, "control"), error,
                         "the runtime %s has the control %s already", runtime->name,
                         runtime->control);
    if (manifest.name_pattern &&
        !compile_pattern(&manifest, yaml_find(root, "name_pattern"), error))
        return false;
    manifest.language.is_built_as_c = manifest.language.is_disassembled && manifest.control;
    if (manifest.control) {
        manifest.runtime.name = runtime->name;
        manifest.runtime.index = runtime->index;
        manifest.runtime.bit = runtime->bit;
        manifest.runtime.control = g_intern_string(manifest.control);
        *runtime = manifest.runtime;
    }
    manifest.language.manifest = g_strdup(root->path);
    manifest.language.runtime = runtime;
    g_ptr_array_add(language_list(), g_memdup2(&manifest.language, sizeof(Language)));
    manifest.language = (Language){0};
    return true;
}

static bool load_manifest(const char *path, GError **error)
{
    static GHashTable *texts_read;
    if (!texts_read)
        texts_read = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *text = text_file_read(path, YAML_MAX_FILE_BYTES, error);
    if (!text || g_hash_table_contains(texts_read, text))
        return text != NULL;
    g_autoptr(YamlNode) root = yaml_tree_parse(path, text, error);
    return root && add_manifest(root, text, error) &&
           g_hash_table_add(texts_read, g_steal_pointer(&text));
}

bool manifests_load(const char *workloads, GError **error)
{
    g_autofree char *folder = g_canonicalize_filename(workloads, NULL);
    g_auto(GStrv) paths = files_glob(folder, "lib/*/runtime.yaml");
    for (char **path = paths; *path; path++)
        if (!load_manifest(*path, error))
            return false;
    return true;
}

char *manifests_workloads_of(const char *suite)
{
    g_autofree char *expected = g_build_filename(suite, "expected", NULL);
    bool is_split = g_file_test(expected, G_FILE_TEST_IS_DIR);
    return g_build_filename(suite, is_split ? "workloads" : NULL, NULL);
}

bool manifests_load_all(const char *const *suites, GError **error)
{
    g_autofree char *ours = installation_path(INSTALLED_SOURCES);
    if (!manifests_load(ours, error))
        return false;
    if (!runtime_native()->control)
        return error_input(error, "%s/lib has no manifest of native code; install flametest again",
                           ours);
    for (; suites && *suites; suites++) {
        g_autofree char *workloads = manifests_workloads_of(*suites);
        if (!manifests_load(workloads, error))
            return false;
    }
    for (guint i = 0; i < language_list()->len; i++) {
        const Language *language = language_list()->pdata[i];
        if (!language->runtime->control)
            return error_input(error, "%s: no manifest names a `control` for the runtime %s",
                               language->manifest, language->runtime->name);
    }
    return true;
}

bool manifests_read_runtime(const YamlNode *value, void *field, GError **error)
{
    const Runtime **runtime = field;
    return check_text(value, NULL, error) &&
           ((*runtime = runtime_find(value->text)) ||
            yaml_fail_unknown(value, "runtime", value->text, runtime_names(), error));
}
