#include "harness/suite/builds.h"

#include <stdlib.h>
#include <string.h>

enum {
    COLUMN_NAME,
    COLUMN_TOOL,
    COLUMN_FLAGS,
    COLUMN_PACKAGES,
    COLUMN_NEEDS,
    COLUMN_GROUPS,
    COLUMN_COUNT
};

typedef struct {
    char *name;
    char *tool; // a compiler of C, or a version of another language's tool
    bool has_flags;
    GStrv groups;
    unsigned needs;
} Build;

struct Builds {
    GArray *rows;      // of Build
    GPtrArray *groups; // their names, each once; borrowed from the rows
};

static void clear_build(void *data)
{
    Build *build = data;
    g_free(build->name);
    g_free(build->tool);
    g_strfreev(build->groups);
}

void builds_free(Builds *builds)
{
    if (!builds)
        return;
    g_array_unref(builds->rows);
    g_ptr_array_unref(builds->groups);
    g_free(builds);
}

static const Build *find_build(const Builds *builds, const char *name)
{
    for (unsigned i = 0; name && i < builds->rows->len; i++)
        if (strcmp(g_array_index(builds->rows, Build, i).name, name) == 0)
            return &g_array_index(builds->rows, Build, i);
    return NULL;
}

static bool is_group(const Builds *builds, const char *name)
{
    return g_ptr_array_find_with_equal_func(builds->groups, name, g_str_equal, NULL);
}

static GStrv split_words(char *text)
{
    return g_regex_split_simple("\\s+", g_strstrip(text), 0, 0);
}

static bool read_needs(Build *build, char *text, GError **error)
{
    g_auto(GStrv) names = split_words(text);
    for (char **name = names; *name; name++) {
        unsigned ability = bit_of_name(ability_names, *name);
        if (!ability) {
            g_autofree char *known = names_of_bits(ability_names, ~0U);
            return error_input(error, "unknown ability '%s'; the abilities are: %s", *name, known);
        }
        build->needs |= ability;
    }
    return true;
}

static bool read_groups(Builds *builds, Build *build, char *text, GError **error)
{
    build->groups = split_words(text);
    for (char **group = build->groups; *group; group++) {
        if (find_build(builds, *group))
            return error_input(error, "the group '%s' has the name of a build", *group);
        if (!is_group(builds, *group))
            g_ptr_array_add(builds->groups, *group);
    }
    return true;
}

static bool read_row(Builds *builds, const char *line, GError **error)
{
    g_auto(GStrv) columns = g_strsplit(line, "|", -1);
    if (g_strv_length(columns) != COLUMN_COUNT)
        return error_input(error, "a row is: name | tool | flags | packages | needs | groups");
    const char *name = g_strstrip(columns[COLUMN_NAME]);
    // It becomes part of case ids and file names.
    if (!g_regex_match_simple("^[A-Za-z0-9][A-Za-z0-9.-]*$", name, 0, 0))
        return error_input(error, "the name '%s' is not letters, digits, '.' and '-'", name);
    if (find_build(builds, name) || is_group(builds, name))
        return error_input(error, "the name '%s' is taken", name);

    g_array_append_vals(builds->rows, &(Build){.name = g_strdup(name)}, 1);
    Build *build = &g_array_index(builds->rows, Build, builds->rows->len - 1);
    build->tool = g_strdup(g_strstrip(columns[COLUMN_TOOL]));
    build->has_flags = *g_strstrip(columns[COLUMN_FLAGS]);
    return read_needs(build, columns[COLUMN_NEEDS], error) &&
           read_groups(builds, build, columns[COLUMN_GROUPS], error);
}

static bool read_rows(Builds *builds, const char *path, GError **error)
{
    g_autofree char *bytes = NULL;
    if (!g_file_get_contents(path, &bytes, NULL, error))
        return false;
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (size_t i = 0; lines[i]; i++) {
        const char *line = g_strstrip(lines[i]);
        if (*line && *line != '#' && !read_row(builds, line, error)) {
            g_prefix_error(error, "%s:%zu: ", path, i + 1);
            return false;
        }
    }
    return true;
}

Builds *builds_load(const char *path, GError **error)
{
    Builds *builds = g_new0(Builds, 1);
    builds->rows = g_array_new(FALSE, FALSE, sizeof(Build));
    g_array_set_clear_func(builds->rows, clear_build);
    builds->groups = g_ptr_array_new();
    g_ptr_array_add(builds->groups, EVERY_BUILD);
    if (read_rows(builds, path, error))
        return builds;
    builds_free(builds);
    return NULL;
}

static void fail_on_unknown(const Builds *builds, const char *name, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (unsigned i = 0; i < builds->rows->len; i++)
        g_string_append_printf(known, "%s%s", i ? ", " : "",
                               g_array_index(builds->rows, Build, i).name);
    for (unsigned i = 0; i < builds->groups->len; i++)
        g_string_append_printf(
            known, "%s%s", i ? ", " : "; the groups are: ", (const char *)builds->groups->pdata[i]);
    error_input(error, "unknown build '%s'; the builds are: %s", name, known->str);
}

static bool is_named(const Build *build, const char *const *names_or_groups)
{
    for (const char *const *name = names_or_groups; name && *name; name++)
        if (strcmp(*name, EVERY_BUILD) == 0 || strcmp(*name, build->name) == 0 ||
            g_strv_contains((const char *const *)build->groups, *name))
            return true;
    return false;
}

GStrv builds_expand(const Builds *builds, const char *const *names_or_groups, GError **error)
{
    for (const char *const *name = names_or_groups; name && *name; name++) {
        if (!find_build(builds, *name) && !is_group(builds, *name)) {
            fail_on_unknown(builds, *name, error);
            return NULL;
        }
    }
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (unsigned i = 0; i < builds->rows->len; i++) {
        const Build *build = &g_array_index(builds->rows, Build, i);
        if (is_named(build, names_or_groups))
            g_strv_builder_add(names, build->name);
    }
    return g_strv_builder_end(names);
}

unsigned builds_needs(const Builds *builds, const char *name)
{
    const Build *build = find_build(builds, name);
    return build ? build->needs : 0;
}

// By as many numbers as the limit has, so that 3.12.1 is neither before nor after 3.12.
static int compare_versions(const char *version, const char *limit)
{
    while (g_ascii_isdigit(*limit)) {
        char *version_end, *limit_end;
        long ours = strtol(version, &version_end, 10), theirs = strtol(limit, &limit_end, 10);
        if (ours != theirs)
            return ours < theirs ? -1 : 1;
        version = version_end + (*version_end == '.');
        limit = limit_end + (*limit_end == '.');
    }
    return 0;
}

bool builds_is_between(const Builds *builds, const char *name, const char *since, const char *until)
{
    const char *version = find_build(builds, name)->tool;
    return !g_ascii_isdigit(*version) || ((!since || compare_versions(version, since) >= 0) &&
                                          (!until || compare_versions(version, until) <= 0));
}

bool builds_is_plain_version(const Builds *builds, const char *name)
{
    const Build *build = find_build(builds, name);
    return g_str_equal(build->tool, name) && builds_is_version(name) && !build->has_flags;
}

static const char *letters_of(const char *version)
{
    return version + strspn(version, G_CSET_DIGITS ".");
}

bool builds_is_release_of(const char *release, const char *version)
{
    return compare_versions(release, version) == 0 &&
           g_str_equal(letters_of(release), letters_of(version));
}

bool builds_is_version(const char *text)
{
    return g_regex_match_simple("^\\d{1,9}(\\.\\d{1,9})*[a-z]*$", text, G_REGEX_RAW, 0);
}
