#include "harness/suite/baseline.h"

#include "lib/files.h"
#include "lib/input/text_file.h"
#include "lib/text.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_FILE_BYTES = 4 << 20
};

// A line of the file. A comment or a blank line has no check.
typedef struct {
    char *text;
    char *case_id, *check, *reason;
    bool flaky;
} Line;

struct Baseline {
    char *path;
    GPtrArray *lines;
    GHashTable *entries; // from key_of() to a Line
};

static char *key_of(const char *case_id, const char *check)
{
    return g_strconcat(case_id, " ", check, NULL);
}

static void line_free(gpointer data)
{
    Line *line = data;
    g_free(line->text);
    g_free(line->case_id);
    g_free(line->check);
    g_free(line->reason);
    g_free(line);
}

// ---- Reading

static bool parse_entry(Baseline *baseline, const GRegex *form, Line *line, GError **error)
{
    size_t number = baseline->lines->len;
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, line->text, 0, &match))
        return error_at_line(error, baseline->path, number,
                             "expected 'CASE CHECK: reason', or 'CASE CHECK flaky: reason'");
    line->case_id = g_match_info_fetch(match, 1);
    line->check = g_match_info_fetch(match, 2);
    g_autofree char *mark = g_match_info_fetch(match, 3);
    line->flaky = *mark;
    line->reason = g_strstrip(g_match_info_fetch(match, 4));

    g_autofree char *key = key_of(line->case_id, line->check);
    if (strpbrk(key, "*?"))
        return error_at_line(error, baseline->path, number,
                             "a baseline has no wildcards: give each check a line of its own");
    if (!*line->reason)
        return error_at_line(error, baseline->path, number, "%s needs a reason after the colon",
                             key);
    if (g_hash_table_contains(baseline->entries, key))
        return error_at_line(error, baseline->path, number, "%s is listed twice", key);
    g_hash_table_insert(baseline->entries, g_steal_pointer(&key), line);
    return true;
}

// Replaces what the baseline holds.
static bool parse(Baseline *baseline, const char *text, GError **error)
{
    g_hash_table_remove_all(baseline->entries);
    g_ptr_array_set_size(baseline->lines, 0);
    g_autoptr(GRegex) form = g_regex_new(
        "^\\s*+(\\S*[^\\s:])\\s++([^\\s:]++)\\s*+(flaky|\\[flaky\\]|)\\s*+:(.*)", 0, 0, NULL);
    while (*text) {
        size_t length = strcspn(text, "\n");
        Line *line = g_new0(Line, 1);
        line->text = g_strndup(text, length);
        g_ptr_array_add(baseline->lines, line);
        char first = line->text[strspn(line->text, " \t")];
        if (first && first != '#' && !parse_entry(baseline, form, line, error))
            return false;
        text += length + (text[length] == '\n');
    }
    return true;
}

Baseline *baseline_load(const char *path, bool may_be_missing, GError **error)
{
    g_autoptr(Baseline) baseline = g_new(Baseline, 1);
    baseline->path = g_strdup(path);
    baseline->lines = g_ptr_array_new_with_free_func(line_free);
    baseline->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (may_be_missing && access(path, F_OK) != 0 && errno == ENOENT)
        return g_steal_pointer(&baseline);
    g_autofree char *text = text_file_read(path, MAX_FILE_BYTES, error);
    return text && parse(baseline, text, error) ? g_steal_pointer(&baseline) : NULL;
}

void baseline_free(Baseline *baseline)
{
    if (!baseline)
        return;
    g_hash_table_unref(baseline->entries);
    g_ptr_array_unref(baseline->lines);
    g_free(baseline->path);
    g_free(baseline);
}

// ---- Using it

void baseline_apply(const Baseline *baseline, CaseResult *result)
{
    for (guint i = 0; i < result->checks->len; i++) {
        CheckResult *check = result->checks->pdata[i];
        g_autofree char *key = key_of(result->id, check->name);
        const Line *line = g_hash_table_lookup(baseline->entries, key);
        check->known = line != NULL;
        check->flaky = line && line->flaky;
        g_free(check->known_reason);
        check->known_reason = line ? g_strdup(line->reason) : NULL;
    }
}

void baseline_find_stale(const Baseline *baseline, CheckExists exists, void *context,
                         GPtrArray *problems)
{
    for (guint i = 0; i < baseline->lines->len; i++) {
        const Line *line = baseline->lines->pdata[i];
        if (line->check && !exists(line->case_id, line->check, context))
            g_ptr_array_add(problems,
                            g_strdup_printf("%s:%u: there is no check %s in a case %s; remove "
                                            "the line, or run with --update-baseline",
                                            baseline->path, i + 1, line->check, line->case_id));
    }
}

// ---- Updating it

// How a check fared over the repetitions of its case.
typedef struct {
    bool passed;
    const CheckResult *failure; // the first; NULL if it never failed
} Fate;

// From key_of() to a Fate.
static GHashTable *collect_fates(const GPtrArray *cases)
{
    GHashTable *fates = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < cases->len; i++) {
        const CaseResult *result = cases->pdata[i];
        for (guint j = 0; j < result->checks->len; j++) {
            const CheckResult *check = result->checks->pdata[j];
            g_autofree char *key = key_of(result->id, check->name);
            Fate *fate = g_hash_table_lookup(fates, key);
            if (!fate) {
                fate = g_new0(Fate, 1);
                g_hash_table_insert(fates, g_steal_pointer(&key), fate);
            }
            fate->passed |= check->result == RESULT_PASS;
            if (check->result == RESULT_FAIL && !fate->failure)
                fate->failure = check;
        }
    }
    return fates;
}

typedef struct {
    GString *text;
    unsigned added, removed, made_flaky;
} Rewrite;

static void write_entry(Rewrite *rewrite, const char *key, bool flaky, const char *reason)
{
    g_autofree char *one_line = g_strstrip(text_printable(reason ? reason : ""));
    g_string_append_printf(rewrite->text, "%s%s: %s\n", key, flaky ? " flaky" : "",
                           *one_line ? one_line : "it failed");
}

static void rewrite_entry(Rewrite *rewrite, const Line *line, GHashTable *fates)
{
    g_autofree char *key = key_of(line->case_id, line->check);
    const Fate *fate = g_hash_table_lookup(fates, key);
    if (!fate || !fate->passed || line->flaky) {
        g_string_append_printf(rewrite->text, "%s\n", line->text);
    } else if (fate->failure) {
        write_entry(rewrite, key, true, line->reason);
        rewrite->made_flaky++;
    } else {
        rewrite->removed++;
    }
}

static void append_new_failures(Rewrite *rewrite, const Baseline *baseline, GHashTable *fates)
{
    g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(fates), (GCompareFunc)strcmp);
    for (const GList *key = keys; key; key = key->next) {
        const Fate *fate = g_hash_table_lookup(fates, key->data);
        if (fate->failure && !g_hash_table_contains(baseline->entries, key->data)) {
            write_entry(rewrite, key->data, fate->passed, fate->failure->message);
            rewrite->added++;
        }
    }
}

char *baseline_update(Baseline *baseline, const GPtrArray *cases, CheckExists exists, void *context,
                      GError **error)
{
    g_autoptr(GHashTable) fates = collect_fates(cases);
    g_autoptr(GString) text = g_string_new(NULL);
    Rewrite rewrite = {.text = text};
    for (guint i = 0; i < baseline->lines->len; i++) {
        const Line *line = baseline->lines->pdata[i];
        if (!line->check)
            g_string_append_printf(text, "%s\n", line->text);
        else if (exists(line->case_id, line->check, context))
            rewrite_entry(&rewrite, line, fates);
        else
            rewrite.removed++;
    }
    append_new_failures(&rewrite, baseline, fates);
    if (!parse(baseline, text->str, error) ||
        !files_replace(baseline->path, text->str, text->len, error))
        return NULL;
    return g_strdup_printf("%s: %u added, %u removed, %u marked flaky", baseline->path,
                           rewrite.added, rewrite.removed, rewrite.made_flaky);
}
