#include "harness/code/source.h"

#include "harness/code/references.h"
#include "lib/files.h"
#include "lib/input/text_file.h"

#include <string.h>

enum {
    MAX_SOURCE_BYTES = 16 << 20
};

struct Source {
    GPtrArray *paths, *texts;
};

// The first group of each match that has one. Free the list.
static GStrv find_all(const char *expression, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(expression, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *group = g_match_info_fetch(match, 1);
        if (group && *group)
            g_strv_builder_add(found, group);
    }
    return g_strv_builder_end(found);
}

// A header or a file of assembly is in no language, and has the comments of C.
static const char *comment_mark_of(const char *path)
{
    return language_of(path) ? language_of(path)->comment : "//";
}

// The same, with the file's comment mark between two parts of the expression.
static GStrv find_at_comments(const char *path, const char *before, const char *after,
                              const char *text)
{
    g_autofree char *mark = g_regex_escape_string(comment_mark_of(path), -1);
    g_autofree char *expression = g_strconcat(before, mark, after, NULL);
    return find_all(expression, text);
}

// The headers that it includes in quotes, and the files of its `sources` lines.
static GStrv find_files_named(const char *path, const char *text)
{
    g_auto(GStrv) headers = find_all("^\\s*#\\s*include\\s*\"([^\"]+)\"", text);
    g_auto(GStrv) lines = find_at_comments(path, "^", " sources:(.*)", text);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_addv(names, (const char **)headers);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = NULL;
        if (g_shell_parse_argv(g_strstrip(*line), NULL, &words, NULL))
            g_strv_builder_addv(names, (const char **)words);
    }
    return g_strv_builder_end(names);
}

static bool add_file(Source *source, const char *given_path, GError **error)
{
    g_autofree char *path = g_canonicalize_filename(given_path, NULL);
    if (g_ptr_array_find_with_equal_func(source->paths, path, g_str_equal, NULL))
        return true;
    char *text = text_file_read(path, MAX_SOURCE_BYTES, error);
    if (!text)
        return false;
    g_ptr_array_add(source->paths, g_strdup(path));
    g_ptr_array_add(source->texts, text);
    g_autofree char *folder = g_path_get_dirname(path);
    g_auto(GStrv) headers = find_files_named(path, text);
    for (char **name = headers; *name; name++) {
        g_autofree char *header = g_build_filename(folder, *name, NULL);
        if (g_file_test(header, G_FILE_TEST_IS_REGULAR) && !add_file(source, header, error))
            return false;
    }
    return true;
}

static char *without_suffix(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? g_strndup(path, dot - path) : g_strdup(path);
}

Source *source_read(const char *path, GError **error)
{
    g_autoptr(Source) source = g_new(Source, 1);
    source->paths = g_ptr_array_new_with_free_func(g_free);
    source->texts = g_ptr_array_new_with_free_func(g_free);
    if (!add_file(source, path, error))
        return NULL;
    g_autofree char *stem = without_suffix(source->paths->pdata[0]);
    g_autofree char *escaped = files_glob_escape(stem);
    g_autofree char *pattern = g_strconcat(escaped, ".*.*", NULL);
    g_auto(GStrv) companions = files_glob("/", pattern);
    for (char **file = companions; *file; file++)
        if ((g_str_has_suffix(*file, ".S") || language_of(*file)) &&
            !add_file(source, *file, error))
            return NULL;
    return g_steal_pointer(&source);
}

void source_free(Source *source)
{
    if (!source)
        return;
    g_ptr_array_unref(source->paths);
    g_ptr_array_unref(source->texts);
    g_free(source);
}

char *source_path_of(const char *expectation_path)
{
    g_autofree char *whole = g_canonicalize_filename(expectation_path, NULL);
    g_autofree char *stem = without_suffix(whole);
    g_autofree char *folder = g_path_get_dirname(stem);
    g_autofree char *area = g_path_get_basename(folder);
    g_autofree char *name = g_path_get_basename(stem);
    g_autofree char *apart = g_build_filename("../../workloads", area, name, NULL);
    g_autofree char *stem_apart = g_canonicalize_filename(apart, folder);
    g_auto(GStrv) found_apart = language_find_sources(stem_apart);
    g_auto(GStrv) found_beside = language_find_sources(stem);
    return g_strdup(*found_apart ? *found_apart : *found_beside);
}

bool source_uses(const char *source_path, const char *path)
{
    g_autoptr(Source) source = source_read(source_path, NULL);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *name = g_path_get_basename(path);
    if (!source || g_ptr_array_find_with_equal_func(source->paths, whole, g_str_equal, NULL))
        return source != NULL;
    g_auto(GStrv) directives =
        find_at_comments(source_path, "^", " (?:build|part|then)\\b(.*)", source->texts->pdata[0]);
    for (char **directive = directives; *directive; directive++)
        if (strstr(*directive, name))
            return true;
    return false;
}

bool source_may_be_workload(const char *path)
{
    g_autofree char *text = text_file_read(path, MAX_SOURCE_BYTES, NULL);
    return g_str_has_suffix(path, ".c") ||
           (text &&
            g_regex_match_simple("^\\s*(#include|use|import|from|const|\")[^\\n]*\\bflametest\\b",
                                 text, G_REGEX_MULTILINE | G_REGEX_RAW, 0));
}

// ---- Markers

typedef struct {
    const char *path;
    uint32_t line;
} Marker;

static bool find_markers(const char *path, const char *text, GHashTable *markers, GError **error)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    for (uint32_t i = 0; lines[i]; i++) {
        if (!strstr(lines[i], "line="))
            continue;
        g_auto(GStrv) names =
            find_at_comments(path, "(?:/[/*]|#|", ")\\s*line=([\\w-]+)", lines[i]);
        for (char **name = names; *name; name++) {
            const Marker *twin = g_hash_table_lookup(markers, *name);
            if (twin)
                return error_at_line(error, path, i + 1, "the marker '%s' is at %s:%u already",
                                     *name, twin->path, twin->line);
            g_hash_table_insert(markers, g_strdup(*name),
                                g_memdup2(&(Marker){path, i + 1}, sizeof(Marker)));
        }
    }
    return true;
}

static bool place_marker(const Source *source, GHashTable *markers, Element *element,
                         const char *expectation_path, GError **error)
{
    const Marker *marker = g_hash_table_lookup(markers, element->marker);
    if (marker) {
        element->file = g_path_get_basename(marker->path);
        element->line = marker->line;
        return true;
    }
    g_autofree const char **known = (const char **)g_hash_table_get_keys_as_array(markers, NULL);
    if (*known)
        return error_unknown_word(error, expectation_path, element->written_at, "marker",
                                  element->marker, known);
    return error_at_line(error, expectation_path, element->written_at,
                         "%s has no marker: end the line that you mean in `// line=%s`",
                         (const char *)source->paths->pdata[0], element->marker);
}

static bool place_all(const Source *source, const GPtrArray *elements, const char *expectation_path,
                      GError **error)
{
    g_autoptr(GHashTable) markers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < source->paths->len; i++)
        if (!find_markers(source->paths->pdata[i], source->texts->pdata[i], markers, error))
            return false;
    for (guint i = 0; i < elements->len; i++) {
        Element *element = elements->pdata[i];
        if (element->marker && !place_marker(source, markers, element, expectation_path, error))
            return false;
    }
    return true;
}

bool source_complete(Expectation *expectation, const char *path, GError **error)
{
    expectation->language = path ? language_of(path) : NULL;
    if (expectation->language && expectation->runtime == runtime_native())
        expectation->runtime = expectation->language->runtime;
    g_autoptr(GPtrArray) elements = references_of(expectation);
    for (guint i = 0; i < elements->len; i++)
        element_set_spellings(elements->pdata[i], expectation->runtime->spellings);
    const Element *first = NULL;
    for (guint i = 0; !first && i < elements->len; i++)
        first = ((Element *)elements->pdata[i])->marker ? elements->pdata[i] : NULL;
    if (!first)
        return true;
    if (!path)
        return error_at_line(error, expectation->path, first->written_at,
                             "a marker is in the workload's source, such as NAME.c, and there is "
                             "none beside this file or in ../../workloads/AREA/");
    g_autoptr(Source) source = source_read(path, error);
    return source && place_all(source, elements, expectation->path, error);
}

// ---- Words

void source_add_words(const Source *source, GHashTable *words)
{
    // A comment matches without the group. Directives are no comments: they can make symbols.
    static const char word[] = "(?s:/\\*.*?\\*/)|(?<!:)//(?! (?:build|part|then)\\b).*|([\\w.]+%?)";
    for (guint i = 0; i < source->texts->len; i++) {
        const char *path = source->paths->pdata[i], *text = source->texts->pdata[i];
        // In a shell, "$#" and "${#" start no comment.
        g_auto(GStrv) found = g_str_equal(comment_mark_of(path), "//")
                                  ? find_all(word, text)
                                  : find_at_comments(path, "(?<![${])", ".*|([\\w.]+%?)", text);
        for (char **whole = found; *whole; whole++) {
            g_hash_table_add(words, g_strdup(*whole));
            g_autofree char **parts = g_strsplit(*whole, ".", 0);
            for (char **part = parts; *part; part++)
                g_hash_table_add(words, *part);
        }
    }
}
