// From a baseline's text to its content.
#include "harness/baseline/claims.h"
#include "harness/baseline/convert.h"
#include "lib/input/text_file.h"

#include <string.h>

enum {
    MAX_FILE_BYTES = 4 << 20,
    MOST_GLOBS = 1000,
};

#define KEYED_LINE "^[ \\t]*+(revision|claims|cause)[ \\t]*+:(.*)$"

typedef struct {
    const Baseline *baseline;
    Content *content;
    GHashTable *listed; // a set of "CASE CHECK CONDITION"
    size_t line;
} Reader;

// The comments since the last line with a meaning belong with what is added to this section next.
static void take_comments(Content *content, Section *section)
{
    for (guint i = 0; i < content->below->len; i++) {
        Line line = {NULL, g_strdup(content->below->pdata[i])};
        g_ptr_array_add(section->lines, g_memdup2(&line, sizeof line));
    }
    g_ptr_array_set_size(content->below, 0);
}

static bool read_revision(Reader *reader, const char *text, GError **error)
{
    guint64 revision;
    unsigned latest = revisions_latest(reader->baseline->revisions);
    if (!g_ascii_string_to_unsigned(text, 10, 1, G_MAXUINT, &revision, NULL))
        return error_at_line(error, reader->baseline->path, reader->line,
                             "a revision is a whole number, and the latest is %u", latest);
    // Of two, as a merge may leave, the later excuses less.
    reader->content->revision = MAX(reader->content->revision, revision);
    return revision <= latest ||
           error_at_line(error, reader->baseline->path, reader->line,
                         "this baseline is of revision %s of the suite, and this flametest has "
                         "revision %u; use a newer flametest",
                         text, latest);
}

static bool read_claims(Reader *reader, const char *text, GError **error)
{
    g_autofree const char **known = claims_list_names(reader->baseline);
    g_auto(GStrv) names = g_strsplit_set(text, " \t,", -1);
    for (char **name = names; *name; name++) {
        if (**name && !g_strv_contains(known, *name) && !runtime_find(*name))
            return error_unknown_word(error, reader->baseline->path, reader->line, "claim", *name,
                                      known);
        if (**name)
            g_hash_table_add(reader->content->claims, g_strdup(*name));
    }
    return true;
}

static bool read_keyed_line(Reader *reader, const char *key, char *value, GError **error)
{
    Content *content = reader->content;
    if (g_ascii_strcasecmp(key, "cause") == 0) {
        content_add_cause(content, value);
        return *value || error_at_line(error, reader->baseline->path, reader->line,
                                       "say after 'cause:' why the entries below it depart");
    }
    if (content->sections->len == 1)
        take_comments(content, content->sections->pdata[0]);
    char *remark = strchr(value, '#');
    if (remark) {
        Line line = {NULL, g_strdup(remark)};
        g_ptr_array_add(((Section *)content->sections->pdata[0])->lines,
                        g_memdup2(&line, sizeof line));
        *remark = '\0';
    }
    return g_ascii_strcasecmp(key, "revision") == 0
               ? read_revision(reader, g_strstrip(value), error)
               : read_claims(reader, value, error);
}

static bool read_entry(Reader *reader, const char *text, GError **error)
{
    const char *path = reader->baseline->path;
    Content *content = reader->content;
    g_autoptr(Entry) entry = entry_parse(text, path, reader->line, error);
    if (!entry)
        return false;
    if (content->sections->len == 1)
        return error_at_line(error, path, reader->line,
                             "an entry needs its reason on a line 'cause: TEXT' above it");
    if (!g_hash_table_add(reader->listed,
                          g_strjoin(" ", entry->case_id, entry->check ? entry->check : "",
                                    entry->condition ? condition_text(entry->condition) : "",
                                    NULL)))
        return error_at_line(error, path, reader->line, "%s %s is listed twice", entry->case_id,
                             entry->check ? entry->check : "");
    if (g_hash_table_size(reader->listed) > MOST_ENTRIES ||
        (entry_is_glob(entry->case_id) && content->with_globs->len == MOST_GLOBS))
        return error_at_line(error, path, reader->line,
                             "a baseline holds at most %d entries, of which %d for several cases",
                             MOST_ENTRIES, MOST_GLOBS);
    Section *section = content->sections->pdata[content->sections->len - 1];
    take_comments(content, section);
    content_add_entry(content, section, g_steal_pointer(&entry));
    return true;
}

static Content *parse(const Baseline *baseline, char **lines, const GRegex *keyed, GError **error)
{
    g_autoptr(Content) content = content_new(0);
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reader reader = {baseline, content, listed, .line = 1};
    for (; *lines; lines++, reader.line++) {
        char *text = g_strchomp(*lines), *start = text + strspn(text, " \t");
        g_autoptr(GMatchInfo) match = NULL;
        if (!*start || *start == '#') {
            g_ptr_array_add(content->below, g_strdup(text));
        } else if (g_regex_match(keyed, text, 0, &match)) {
            g_auto(GStrv) parts = g_match_info_fetch_all(match);
            if (!read_keyed_line(&reader, parts[1], g_strstrip(parts[2]), error))
                return NULL;
        } else if (!read_entry(&reader, start, error)) {
            return NULL;
        }
    }
    // A file that does not say how old it is excuses nothing as new.
    if (!content->revision)
        content->revision = revisions_latest(baseline->revisions);
    return g_steal_pointer(&content);
}

Content *baseline_read(const Baseline *baseline, GError **error)
{
    g_autofree char *text = text_file_read(baseline->path, MAX_FILE_BYTES, error);
    if (!text)
        return NULL;
    g_autoptr(GRegex) keyed =
        g_regex_new(KEYED_LINE, G_REGEX_MULTILINE | G_REGEX_CASELESS, 0, NULL);
    g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
    return g_regex_match(keyed, text, 0, NULL) ? parse(baseline, lines, keyed, error)
                                               : convert_baseline(baseline, lines, error);
}
