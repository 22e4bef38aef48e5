#include "harness/suite/case_builds.h"

#include "harness/suite/builds.h"
#include "harness/suite/installation.h"
#include "lib/input/text_file.h"

#include <string.h>

enum {
    MAX_SOURCE_BYTES = 16 << 20
};

struct BuildTables {
    GHashTable *by_language; // of Builds; a language without a table is not in it
};

void build_tables_free(BuildTables *tables)
{
    if (!tables)
        return;
    g_hash_table_unref(tables->by_language);
    g_free(tables);
}

static char *path_of_table(const Language *language)
{
    g_autofree char *folder = g_path_get_dirname(language->manifest);
    return language->is_built_as_c ? installation_path(INSTALLED_BUILDS)
                                   : g_build_filename(folder, "builds.txt", NULL);
}

BuildTables *build_tables_load(GError **error)
{
    g_autoptr(BuildTables) tables = g_new(BuildTables, 1);
    tables->by_language = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)builds_free);
    for (guint i = 0; i < language_list()->len; i++) {
        Language *language = language_list()->pdata[i];
        g_autofree char *path = path_of_table(language);
        if (!language->is_built_as_c && !g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        Builds *builds = builds_load(path, error);
        if (!builds)
            return NULL;
        g_hash_table_insert(tables->by_language, language, builds);
    }
    return g_steal_pointer(&tables);
}

// The versions that can host a case. Either may be NULL.
typedef struct {
    char *since, *until;
} Span;

static void span_clear(Span *span)
{
    g_free(span->since);
    g_free(span->until);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Span, span_clear)

static bool read_span(const char *source, const Language *language, Span *span, GError **error)
{
    g_autofree char *text = text_file_read(source, MAX_SOURCE_BYTES, error);
    if (!text)
        return false;
    size_t number = 1;
    for (char *rest = text, *line; (line = strsep(&rest, "\n")); number++) {
        if (!g_str_has_prefix(line, language->comment))
            continue;
        line += strlen(language->comment);
        char **limit = g_str_has_prefix(line, " since:")   ? &span->since
                       : g_str_has_prefix(line, " until:") ? &span->until
                                                           : NULL;
        if (!limit)
            continue;
        const char *version = g_strstrip(strchr(line, ':') + 1);
        if (*limit || !builds_is_version(version))
            return error_at_line(error, source, number,
                                 "`since` and `until` each take one version, such as 3.12");
        *limit = g_strdup(version);
    }
    return true;
}

static GStrv expand(const Builds *builds, const char *const *names, const Expectation *expectation,
                    size_t line, GError **error)
{
    GStrv expanded = builds_expand(builds, names, error);
    if (!expanded)
        g_prefix_error(error, "%s:%zu: ", expectation->path, line);
    return expanded;
}

static bool add_further_builds(GArray *list, const Builds *builds, bool is_control,
                               const Span *span, const Expectation *expectation, GError **error)
{
    // Not every way to compile C suits a case, but any program runs on each build of a runtime.
    bool has_all = !expectation->builds_line && !expectation->language->is_built_as_c;
    g_auto(GStrv) named = expand(
        builds, has_all ? (const char *[]){EVERY_BUILD, NULL} : (const char **)expectation->builds,
        expectation, expectation->builds_line, error);
    g_auto(GStrv) showing = named ? expand(builds, (const char **)expectation->shows_on,
                                           expectation, expectation->shows_on_line, error)
                                  : NULL;
    if (!showing)
        return false;
    g_auto(GStrv) all = builds_expand(builds, (const char *[]){EVERY_BUILD, NULL}, NULL);
    for (char **name = all; *name; name++) {
        bool shows = g_strv_contains((const char **)showing, *name);
        bool can_host = builds_is_between(builds, *name, span->since, span->until);
        if (!can_host && g_strv_contains((const char **)expectation->shows_on, *name))
            return error_at_line(error, expectation->path, expectation->shows_on_line,
                                 "the workload's `since` or `until` leaves out the build %s",
                                 *name);
        if (!can_host || !(shows || g_strv_contains((const char **)named, *name)))
            continue;
        CaseBuild build = {g_strdup(*name), builds_needs(builds, *name), !shows && !is_control,
                           builds_is_plain_version(builds, *name)};
        g_array_append_val(list, build);
    }
    return true;
}

static void case_build_clear(gpointer build)
{
    g_free(((CaseBuild *)build)->name);
}

GArray *case_builds_list(const BuildTables *tables, const char *id, const char *source,
                         const Expectation *expectation, GError **error)
{
    const Language *language = expectation->language;
    const Builds *builds = g_hash_table_lookup(tables->by_language, language);
    if (!builds && (*expectation->builds || *expectation->shows_on)) {
        error_at_line(error, expectation->path,
                      *expectation->builds ? expectation->builds_line : expectation->shows_on_line,
                      "its language has no further builds: there is no builds.txt beside %s",
                      language->manifest);
        return NULL;
    }
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(CaseBuild));
    g_array_set_clear_func(list, case_build_clear);
    g_array_append_vals(list, &(CaseBuild){0}, 1);
    g_auto(Span) span = {0};
    bool is_control = g_strcmp0(id, expectation->runtime->control) == 0;
    if (builds && ((!language->is_built_as_c && !read_span(source, language, &span, error)) ||
                   !add_further_builds(list, builds, is_control, &span, expectation, error)))
        return NULL;
    return g_steal_pointer(&list);
}
