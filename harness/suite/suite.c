#include "harness/suite/suite.h"

#include "harness/code/source.h"
#include "harness/suite/case_builds.h"
#include "harness/suite/expectation_file.h"
#include "harness/suite/installation.h"
#include "harness/suite/manifest.h"
#include "lib/files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// One folder of cases, while it is being loaded.
typedef struct {
    Suite *suite;
    BuildTables *tables;
    char *expected, *sources;
    char *prebuilt; // NULL for a user's folder
} Folder;

static void folder_clear(Folder *folder)
{
    g_free(folder->expected);
    g_free(folder->sources);
    g_free(folder->prebuilt);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Folder, folder_clear)

static void case_free(gpointer data)
{
    Case *entry = data;
    g_free(entry->id);
    g_free(entry->build);
    g_free(entry->source);
    g_free(entry->program);
    g_free(entry);
}

// For what is built on demand. Runs with different tools must not replace each other's programs.
static char *cache_folder(const Folder *folder, const Language *language)
{
    static char *installation; // finding it takes a dozen system calls, and every build asks
    if (!installation)
        installation = installation_path(INSTALLED_COMMANDS);
    const char *tool =
        language && language->tool_variable ? g_getenv(language->tool_variable) : NULL;
    const char *runtimes =
        language && !language->is_built_as_c ? g_getenv(RUNTIMES_VARIABLE) : NULL;
    g_autofree char *key = g_strjoin("\n", FLAMETEST_VERSION, installation, folder->sources,
                                     tool ? tool : "", runtimes, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    digest[16] = '\0';
    return g_build_filename(g_get_user_cache_dir(), "flametest", digest, NULL);
}

static void add_case(const Folder *folder, const char *id, const CaseBuild *variant,
                     const char *source, const char *cache, const Expectation *expectation)
{
    const char *build = variant->name;
    Case *entry = g_new0(Case, 1);
    entry->id = build ? g_strconcat(id, ":", build, NULL) : g_strdup(id);
    entry->build = g_strdup(build);
    entry->expectation = expectation;
    entry->needs = variant->needs;
    entry->is_on_request = variant->is_on_request;
    entry->is_plain_version = variant->is_plain_version;
    entry->source = g_strdup(source);
    entry->is_bundled = folder->prebuilt != NULL;
    // Other languages are built where they run, since their toolchains may come and go.
    entry->prebuilt = folder->prebuilt && !build && g_str_has_suffix(source, ".c");
    entry->program = g_strconcat(entry->prebuilt ? folder->prebuilt : cache, "/", id,
                                 build ? "." : NULL, build, NULL);
    g_ptr_array_add(folder->suite->cases, entry);
}

static bool is_valid_id(const char *id)
{
    return !id[strspn(id, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_/")] && *id != '-';
}

// "area/name" of .../area/name.suffix.
static char *id_of_file(const char *path)
{
    const char *start = strrchr(path, '/');
    while (start > path && start[-1] != '/')
        start--;
    return g_strndup(start, strrchr(path, '.') - start);
}

// A C file wins over its namesakes, which may be its helpers.
static char *find_source(const Folder *folder, const char *id, const char *path, GError **error)
{
    g_autofree char *stem = g_strconcat(folder->sources, "/", id, NULL);
    g_autofree char *c_file = g_strconcat(stem, ".c", NULL);
    if (g_file_test(c_file, G_FILE_TEST_IS_REGULAR) && access(c_file, R_OK) == 0)
        return g_steal_pointer(&c_file);
    g_auto(GStrv) found = language_find_sources(stem);
    if (found[0] && found[1] && !g_str_equal(found[0], c_file)) {
        error_input(error, "%s: its workload is either %s or %s; rename one", path, found[0],
                    found[1]);
        return NULL;
    }
    char *source = found[0] ? found[0] : c_file;
    if (!folder->prebuilt && access(source, R_OK) != 0) {
        g_auto(GStrv) suffixes = language_suffixes();
        g_autofree char *list = g_strjoinv(", ", suffixes + 1);
        g_autofree char *others = found[0] ? NULL : g_strdup_printf(" (or %s)", list);
        error_system(error, "%s: its workload %s%s", path, source, others ? others : "");
        return NULL;
    }
    return g_strdup(source);
}

static bool add_builds(const Folder *folder, const char *id, const char *source,
                       const Expectation *expectation, GError **error)
{
    g_autoptr(GArray) builds = case_builds_list(folder->tables, id, source, expectation, error);
    g_autofree char *cache = cache_folder(folder, language_of(source));
    for (guint i = 0; builds && i < builds->len; i++)
        add_case(folder, id, &g_array_index(builds, CaseBuild, i), source, cache, expectation);
    return builds != NULL;
}

static bool load_case(const Folder *folder, const char *path, GError **error)
{
    g_autofree char *id = id_of_file(path);
    if (!is_valid_id(id))
        return error_input(error, "%s: an area or a name takes only letters, digits, - and _",
                           path);
    const Case *twin = suite_find(folder->suite, id, NULL);
    if (twin)
        return error_input(error, "%s: there is a case %s already, in %s", path, id,
                           twin->expectation->path);
    g_autofree char *source = find_source(folder, id, path, error);
    Expectation *expectation = source ? expectation_load(path, error) : NULL;
    if (!expectation)
        return false;
    g_ptr_array_add(folder->suite->expectations, expectation);
    return source_complete(expectation, source, error) &&
           add_builds(folder, id, source, expectation, error);
}

static bool belongs_to_a_case(const Folder *folder, const char *path)
{
    for (guint i = 0; i < folder->suite->cases->len; i++) {
        const Case *entry = folder->suite->cases->pdata[i];
        if (!entry->is_bundled && !entry->build && source_uses(entry->source, path))
            return true;
    }
    return false;
}

// A workload whose expectation is misnamed would otherwise never run, and nobody would notice.
static bool check_no_workload_is_left_out(const Folder *folder, GError **error)
{
    g_auto(GStrv) paths = files_glob(folder->sources, "*/*.*");
    for (char **path = paths; *path; path++) {
        g_autofree char *id = id_of_file(*path);
        if (language_of(*path) && !g_str_has_prefix(id, "lib/") &&
            !suite_find(folder->suite, id, NULL) && source_may_be_workload(*path) &&
            !belongs_to_a_case(folder, *path))
            return error_input(error, "%s has no expectation %s/%s.yaml, and no case uses it",
                               *path, folder->expected, id);
    }
    return true;
}

static bool load_folder(Folder *folder, GError **error)
{
    g_auto(GStrv) paths = files_glob(folder->expected, "*/*.yaml");
    if (!*paths)
        return error_input(error, "%s holds no case: there is no AREA/NAME.yaml in it",
                           folder->expected);
    for (char **path = paths; *path; path++)
        if (!load_case(folder, *path, error))
            return false;
    return folder->prebuilt || check_no_workload_is_left_out(folder, error);
}

static bool load_own_cases(Suite *suite, BuildTables *tables, GError **error)
{
    g_auto(Folder) folder = {
        .suite = suite,
        .tables = tables,
        .expected = installation_path(INSTALLED_DATA "/expected"),
        .sources = installation_path(INSTALLED_SOURCES),
        .prebuilt = installation_path(INSTALLED_WORKLOADS),
    };
    return load_folder(&folder, error);
}

static bool load_user_cases(Suite *suite, BuildTables *tables, const char *path, GError **error)
{
    g_autofree char *root = realpath(path, NULL);
    if (!root)
        return error_system(error, "--suite %s", path);
    g_autofree char *expected = g_build_filename(root, "expected", NULL);
    bool split = g_file_test(expected, G_FILE_TEST_IS_DIR);
    g_auto(Folder) folder = {
        .suite = suite,
        .tables = tables,
        .expected = g_strdup(split ? expected : root),
        .sources = manifests_workloads_of(root),
    };
    return load_folder(&folder, error);
}

// A case's builds come straight after it, before a case whose name merely starts alike.
static int compare_cases(gconstpointer left, gconstpointer right)
{
    const char *a = (*(Case *const *)left)->id, *b = (*(Case *const *)right)->id;
    size_t a_length = strcspn(a, ":"), b_length = strcspn(b, ":");
    int order = strncmp(a, b, MIN(a_length, b_length));
    if (order || a_length != b_length)
        return order ? order : a_length < b_length ? -1 : 1;
    return strverscmp(a + a_length, b + b_length);
}

static bool assign_controls(Suite *suite, GError **error)
{
    for (guint i = 0; i < language_list()->len; i++) {
        const Language *language = language_list()->pdata[i];
        const Runtime *runtime = language->runtime;
        const Case *control = suite_find(suite, runtime->control, NULL);
        if (!control || control->expectation->runtime != runtime)
            return error_input(error, "%s: the control %s is no case of the runtime %s",
                               language->manifest, runtime->control, runtime->name);
    }
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < suite->cases->len; i++)
        g_hash_table_insert(by_id, ((Case *)suite->cases->pdata[i])->id, suite->cases->pdata[i]);
    for (guint i = 0; i < suite->cases->len; i++) {
        Case *entry = suite->cases->pdata[i];
        const Runtime *runtime = entry->expectation->runtime;
        if (!runtime->control)
            return suite_control(suite, runtime->bit, error) != NULL;
        entry->control = g_hash_table_lookup(by_id, runtime->control);
        const Language *language = entry->expectation->language;
        if (entry->build && !language->is_built_as_c &&
            language == entry->control->expectation->language) {
            g_autofree char *id = g_strconcat(runtime->control, ":", entry->build, NULL);
            entry->build_control = g_hash_table_lookup(by_id, id);
        }
    }
    return true;
}

Suite *suite_load(const char *const *folders, GError **error)
{
    g_autoptr(Suite) suite = g_new(Suite, 1);
    suite->cases = g_ptr_array_new_with_free_func(case_free);
    suite->expectations = g_ptr_array_new_with_free_func((GDestroyNotify)expectation_free);

    g_autoptr(BuildTables) tables =
        manifests_load_all(folders, error) ? build_tables_load(error) : NULL;
    if (!tables || !load_own_cases(suite, tables, error))
        return NULL;
    for (; folders && *folders; folders++)
        if (!load_user_cases(suite, tables, *folders, error))
            return NULL;
    g_ptr_array_sort(suite->cases, compare_cases);
    return assign_controls(suite, error) ? g_steal_pointer(&suite) : NULL;
}

void suite_add_default_rate_cases(Suite *suite)
{
    for (guint i = suite->cases->len; i-- > 0;) {
        const Case *entry = suite->cases->pdata[i];
        if (entry->build || !entry->expectation->default_rate)
            continue;
        Case *twin = g_memdup2(entry, sizeof *entry);
        twin->id = g_strconcat(entry->id, ":default-rate", NULL);
        twin->source = g_strdup(entry->source);
        twin->program = g_strdup(entry->program);
        twin->at_default_rate = true;
        g_ptr_array_add(suite->cases, twin);
    }
    g_ptr_array_sort(suite->cases, compare_cases);
}

void suite_free(Suite *suite)
{
    if (!suite)
        return;
    g_ptr_array_unref(suite->cases);
    g_ptr_array_unref(suite->expectations);
    g_free(suite);
}

GStrv workload_binaries(const char *program)
{
    g_autofree char *escaped = files_glob_escape(program);
    g_autofree char *pattern = g_strconcat(escaped, "+*", NULL);
    g_auto(GStrv) parts = files_glob(".", pattern);
    g_autoptr(GStrvBuilder) binaries = g_strv_builder_new();
    g_strv_builder_add(binaries, program);
    g_strv_builder_addv(binaries, (const char **)parts);
    return g_strv_builder_end(binaries);
}

void case_add_binaries(const Case *entry, GStrvBuilder *binaries)
{
    g_auto(GStrv) own = workload_binaries(entry->program);
    g_strv_builder_addv(binaries, (const char **)own);
}
