#include "harness/suite/baseline_file.h"

#include "lib/files.h"
#include "lib/input/text_file.h"
#include "lib/text.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_FILE_BYTES = 4 << 20
};

static const char records_heading[] = "# --update-baseline writes the lines below.";
static const char *const record_words[] = {
    [RECORD_PASSED] = "passed", [RECORD_UNJUDGED] = "unjudged"};

static char *key_of(const char *case_id, const char *check)
{
    return g_strconcat(case_id, " ", check, NULL);
}

static void line_free(gpointer data)
{
    BaselineLine *line = data;
    g_free(line->text);
    g_free(line->case_id);
    g_free(line->check);
    g_free(line->reason);
    g_free(line);
}

// ---- Its content

BaselineLine *baseline_entry(const Baseline *baseline, const char *case_id, const char *check)
{
    g_autofree char *key = key_of(case_id, check);
    return g_hash_table_lookup(baseline->entries, key);
}

void baseline_set_entry(Baseline *baseline, const char *case_id, const char *check, bool flaky,
                        const char *reason)
{
    BaselineLine *line = baseline_entry(baseline, case_id, check);
    if (!line) {
        line = g_new(BaselineLine, 1);
        *line = (BaselineLine){.case_id = g_strdup(case_id), .check = g_strdup(check)};
        g_ptr_array_add(baseline->lines, line);
        g_hash_table_insert(baseline->entries, key_of(case_id, check), line);
    }
    g_autofree char *one_line = g_strstrip(text_printable(reason ? reason : ""));
    g_free(line->reason);
    g_free(line->text);
    line->reason = g_strdup(*one_line ? one_line : "it failed");
    line->flaky = flaky;
    line->text = g_strdup_printf("%s %s%s: %s", line->case_id, line->check, flaky ? " flaky" : "",
                                 line->reason);
}

void baseline_remove_entry(Baseline *baseline, BaselineLine *line)
{
    g_autofree char *key = key_of(line->case_id, line->check);
    g_hash_table_remove(baseline->entries, key);
    g_ptr_array_remove(baseline->lines, line);
}

Record baseline_record(const Baseline *baseline, const char *case_id, const char *check)
{
    GHashTable *checks = g_hash_table_lookup(baseline->records, case_id);
    return checks ? GPOINTER_TO_INT(g_hash_table_lookup(checks, check)) : RECORD_NONE;
}

void baseline_set_record(Baseline *baseline, const char *case_id, const char *check, Record record)
{
    GHashTable *checks = g_hash_table_lookup(baseline->records, case_id);
    if (!checks) {
        checks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_hash_table_insert(baseline->records, g_strdup(case_id), checks);
    }
    g_hash_table_insert(checks, g_strdup(check), GINT_TO_POINTER(record));
}

// ---- Reading

static bool parse_entry(Baseline *baseline, const GRegex *form, BaselineLine *line, GError **error)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, line->text, 0, &match))
        return error_at_line(error, baseline->path, line->number,
                             "expected 'CASE CHECK: reason', or 'CASE CHECK flaky: reason'");
    line->case_id = g_match_info_fetch(match, 1);
    line->check = g_match_info_fetch(match, 2);
    g_autofree char *mark = g_match_info_fetch(match, 3);
    line->flaky = *mark;
    line->reason = g_strstrip(g_match_info_fetch(match, 4));

    g_autofree char *key = key_of(line->case_id, line->check);
    if (strpbrk(key, "*?"))
        return error_at_line(error, baseline->path, line->number,
                             "a baseline has no wildcards: give each check a line of its own");
    if (!*line->reason)
        return error_at_line(error, baseline->path, line->number,
                             "%s needs a reason after the colon", key);
    if (g_hash_table_contains(baseline->entries, key))
        return error_at_line(error, baseline->path, line->number, "%s is listed twice", key);
    g_hash_table_insert(baseline->entries, g_steal_pointer(&key), line);
    return true;
}

// No case's id is one of the two words, so such a line is never a known failure.
static bool parse_records(Baseline *baseline, const GRegex *form, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, text, 0, &match))
        return false;
    g_autofree char *word = g_match_info_fetch(match, 1), *case_id = g_match_info_fetch(match, 2);
    g_autofree char *list = g_match_info_fetch(match, 3);
    g_auto(GStrv) checks = g_strsplit_set(list, " \t,", -1);
    bool passed = g_str_equal(word, record_words[RECORD_PASSED]);
    for (char **check = checks; *check; check++)
        if (**check)
            baseline_set_record(baseline, case_id, *check,
                                passed ? RECORD_PASSED : RECORD_UNJUDGED);
    return true;
}

static bool parse(Baseline *baseline, const char *text, GError **error)
{
    g_autoptr(GRegex) entry_form = g_regex_new(
        "^\\s*+(\\S*[^\\s:])\\s++([^\\s:]++)\\s*+(flaky|\\[flaky\\]|)\\s*+:(.*)", 0, 0, NULL);
    g_autoptr(GRegex) records_form =
        g_regex_new("^\\s*+(passed|unjudged)\\s++(\\S*[^\\s:])\\s*+:(\\s.*|)$", 0, 0, NULL);
    for (size_t number = 1; *text; number++) {
        size_t length = strcspn(text, "\n");
        g_autofree char *own = g_strndup(text, length);
        text += length + (text[length] == '\n');
        if (g_str_equal(own, records_heading) || parse_records(baseline, records_form, own))
            continue;
        BaselineLine *line = g_new(BaselineLine, 1);
        *line = (BaselineLine){.text = g_steal_pointer(&own), .number = number};
        g_ptr_array_add(baseline->lines, line);
        char first = line->text[strspn(line->text, " \t")];
        if (first && first != '#' && !parse_entry(baseline, entry_form, line, error))
            return false;
    }
    // The blank line above the records is written again with them.
    for (GPtrArray *lines = baseline->lines;
         lines->len > 0 && !*((BaselineLine *)lines->pdata[lines->len - 1])->text;)
        g_ptr_array_remove_index(lines, lines->len - 1);
    return true;
}

Baseline *baseline_load(const char *path, bool may_be_missing, Origins origins, GError **error)
{
    g_autoptr(Baseline) baseline = g_new(Baseline, 1);
    *baseline = (Baseline){
        .path = g_strdup(path),
        .origins = origins,
        .lines = g_ptr_array_new_with_free_func(line_free),
        .entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .records = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                         (GDestroyNotify)g_hash_table_unref),
    };
    if (may_be_missing && access(path, F_OK) != 0 && errno == ENOENT)
        return g_steal_pointer(&baseline);
    g_autofree char *text = text_file_read(path, MAX_FILE_BYTES, error);
    return text && parse(baseline, text, error) ? g_steal_pointer(&baseline) : NULL;
}

void baseline_free(Baseline *baseline)
{
    if (!baseline)
        return;
    g_hash_table_unref(baseline->records);
    g_hash_table_unref(baseline->entries);
    g_ptr_array_unref(baseline->lines);
    g_free(baseline->path);
    g_free(baseline);
}

// ---- Writing

static GList *sorted_keys(GHashTable *table)
{
    return g_list_sort(g_hash_table_get_keys(table), (GCompareFunc)strcmp);
}

static void write_records(GString *text, const Baseline *baseline, const char *case_id,
                          Record record)
{
    g_autoptr(GList) checks = sorted_keys(g_hash_table_lookup(baseline->records, case_id));
    g_autoptr(GString) names = g_string_new(NULL);
    for (const GList *check = checks; check; check = check->next)
        if (baseline_record(baseline, case_id, check->data) == record)
            g_string_append_printf(names, " %s", (const char *)check->data);
    if (names->len > 0)
        g_string_append_printf(text, "%s %s:%s\n", record_words[record], case_id, names->str);
}

char *baseline_save(const Baseline *baseline, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < baseline->lines->len; i++)
        g_string_append_printf(text, "%s\n", ((BaselineLine *)baseline->lines->pdata[i])->text);
    g_autoptr(GList) ids = sorted_keys(baseline->records);
    if (ids)
        g_string_append_printf(text, "%s%s\n", text->len ? "\n" : "", records_heading);
    for (const GList *id = ids; id; id = id->next) {
        write_records(text, baseline, id->data, RECORD_PASSED);
        write_records(text, baseline, id->data, RECORD_UNJUDGED);
    }
    if (!files_replace(baseline->path, text->str, text->len, error))
        return NULL;
    return g_strdup_printf("%s: %u added, %u removed, %u marked flaky", baseline->path,
                           baseline->added, baseline->removed, baseline->made_flaky);
}
