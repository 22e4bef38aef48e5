#include "harness/baseline/content.h"

#include "lib/text.h"

#include <string.h>

enum {
    WIDEST_CLAIMS = 100
};

static void line_free(gpointer data)
{
    Line *line = data;
    entry_free(line->entry);
    g_free(line->text);
    g_free(line);
}

static void section_free(gpointer data)
{
    Section *section = data;
    g_ptr_array_unref(section->above);
    g_ptr_array_unref(section->lines);
    g_free(section->reason);
    g_free(section);
}

Content *content_new(unsigned revision)
{
    Content *content = g_new(Content, 1);
    *content = (Content){
        .revision = revision,
        .claims = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .sections = g_ptr_array_new_with_free_func(section_free),
        .below = g_ptr_array_new_with_free_func(g_free),
        .by_case = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                         (GDestroyNotify)g_ptr_array_unref),
        .with_globs = g_ptr_array_new(),
        .problems = g_ptr_array_new_with_free_func(g_free),
    };
    content_add_cause(content, NULL);
    return content;
}

void content_free(Content *content)
{
    if (!content)
        return;
    g_hash_table_unref(content->claims);
    g_hash_table_unref(content->by_case);
    g_ptr_array_unref(content->with_globs);
    g_ptr_array_unref(content->sections);
    g_ptr_array_unref(content->below);
    g_ptr_array_unref(content->problems);
    g_free(content);
}

Section *content_add_cause(Content *content, const char *reason)
{
    Section *section = g_new(Section, 1);
    *section = (Section){content->below, g_strdup(reason),
                         g_ptr_array_new_with_free_func(line_free), false};
    content->below = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(content->sections, section);
    return section;
}

Section *content_find_cause(Content *content, const char *reason)
{
    g_autofree char *one_line = g_strstrip(text_printable(reason ? reason : ""));
    const char *wanted = *one_line ? one_line : "not known";
    for (guint i = content->sections->len; i-- > 1;)
        if (g_str_equal(((Section *)content->sections->pdata[i])->reason, wanted))
            return content->sections->pdata[i];
    // A comment at the end of the file is not about this cause.
    g_ptr_array_add(content->below, g_strdup(""));
    return content_add_cause(content, wanted);
}

static GPtrArray *shelf_of(Content *content, const Entry *entry)
{
    if (entry_is_glob(entry->case_id))
        return content->with_globs;
    if (!g_hash_table_contains(content->by_case, entry->case_id))
        g_hash_table_insert(content->by_case, g_strdup(entry->case_id), g_ptr_array_new());
    return g_hash_table_lookup(content->by_case, entry->case_id);
}

void content_add_entry(Content *content, Section *section, Entry *entry)
{
    entry->reason = section->reason;
    g_ptr_array_add(section->lines, g_memdup2(&(Line){entry, NULL}, sizeof(Line)));
    g_ptr_array_add(shelf_of(content, entry), entry);
}

void content_remove_entry(Content *content, Entry *entry)
{
    g_ptr_array_remove(shelf_of(content, entry), entry);
    for (guint i = 1; i < content->sections->len; i++) {
        Section *section = content->sections->pdata[i];
        for (guint j = 0; section->reason == entry->reason && j < section->lines->len; j++) {
            if (((Line *)section->lines->pdata[j])->entry == entry) {
                section->has_lost_entry = true;
                g_ptr_array_remove_index(section->lines, j);
                return;
            }
        }
    }
}

static void add_entries_of(const Section *section, GPtrArray *entries)
{
    for (guint i = 0; i < section->lines->len; i++)
        if (((Line *)section->lines->pdata[i])->entry)
            g_ptr_array_add(entries, ((Line *)section->lines->pdata[i])->entry);
}

GPtrArray *content_entries(const Content *content)
{
    GPtrArray *entries = g_ptr_array_new();
    for (guint i = 0; i < content->sections->len; i++)
        add_entries_of(content->sections->pdata[i], entries);
    return entries;
}

static int vagueness(const Entry *entry, const char *case_id)
{
    return 8 * entry_is_glob(entry->case_id) + 4 * !g_str_equal(entry->case_id, case_id) +
           2 * entry_is_glob(entry->check) + !entry->condition;
}

static gint most_specific_first(gconstpointer left, gconstpointer right, gpointer case_id)
{
    return vagueness(*(Entry *const *)left, case_id) - vagueness(*(Entry *const *)right, case_id);
}

bool baseline_entry_holds(const Baseline *baseline, const Entry *entry, const char *case_id)
{
    if (!entry->condition)
        return true;
    const Case *subject = baseline_find_case(baseline, case_id);
    const char *version = g_hash_table_lookup(baseline->versions, case_id);
    // The control's version stands in for that of a default build which has not run.
    bool has_own = subject && (version || subject->build_control);
    return condition_holds(entry->condition, baseline->facts,
                           has_own ? subject->expectation->runtime->name : NULL, version);
}

bool baseline_entry_spans_builds(const Baseline *baseline, const Entry *entry)
{
    const Case *subject = entry->condition ? baseline_find_case(baseline, entry->case_id) : NULL;
    return subject && !strchr(entry->case_id, ':') &&
           condition_is_about(entry->condition, subject->expectation->runtime->name);
}

GPtrArray *baseline_find_entries(const Baseline *baseline, const char *case_id, const char *check)
{
    GPtrArray *found = g_ptr_array_new();
    const Case *subject = baseline_find_case(baseline, case_id);
    g_autofree char *default_id =
        subject && subject->build_control ? g_strndup(case_id, strcspn(case_id, ":")) : NULL;
    const GPtrArray *of_default =
        default_id ? g_hash_table_lookup(baseline->content->by_case, default_id) : NULL;
    const GPtrArray *shelves[] = {g_hash_table_lookup(baseline->content->by_case, case_id),
                                  of_default, baseline->content->with_globs};
    for (size_t i = 0; i < G_N_ELEMENTS(shelves); i++) {
        for (guint j = 0; shelves[i] && j < shelves[i]->len; j++) {
            Entry *entry = shelves[i]->pdata[j];
            bool covers = shelves[i] == of_default ? baseline_entry_spans_builds(baseline, entry)
                                                   : entry_covers_case(entry, case_id);
            if (covers && entry_covers_check(entry, check) &&
                baseline_entry_holds(baseline, entry, case_id))
                g_ptr_array_add(found, entry);
        }
    }
    g_ptr_array_sort_with_data(found, most_specific_first, (gpointer)case_id);
    return found;
}

// ---- Writing

// Where a cause has gone, one blank line is enough.
static void put_line(GString *text, const char *line)
{
    if (*line || (text->len > 0 && !g_str_has_suffix(text->str, "\n\n")))
        g_string_append_printf(text, "%s\n", line);
}

static void put_lines(GString *text, const GPtrArray *lines)
{
    for (guint i = 0; i < lines->len; i++)
        put_line(text, lines->pdata[i]);
}

static void put_claims(GString *text, GHashTable *claims)
{
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(claims), (GCompareFunc)strcmp);
    for (const GList *name = names; name;) {
        size_t start = text->len;
        g_string_append(text, "claims:");
        do
            g_string_append_printf(text, " %s", (const char *)name->data);
        while ((name = name->next) && text->len - start + strlen(name->data) < WIDEST_CLAIMS);
        g_string_append_c(text, '\n');
    }
}

static void put_section(GString *text, const Section *section)
{
    put_lines(text, section->above);
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    add_entries_of(section, entries);
    if (section->reason && (entries->len > 0 || !section->has_lost_entry))
        g_string_append_printf(text, "cause: %s\n", section->reason);
    for (guint i = 0; i < section->lines->len; i++) {
        const Line *line = section->lines->pdata[i];
        g_autofree char *own = line->entry ? entry_text(line->entry) : NULL;
        g_string_append(text, own ? "  " : "");
        put_line(text, own ? own : line->text);
    }
}

GString *content_render(const Content *content)
{
    GString *text = g_string_new(NULL);
    put_section(text, content->sections->pdata[0]);
    g_string_append_printf(text, "revision: %u\n", content->revision);
    put_claims(text, content->claims);
    put_line(text, "");
    for (guint i = 1; i < content->sections->len; i++)
        put_section(text, content->sections->pdata[i]);
    put_lines(text, content->below);
    if (g_str_has_suffix(text->str, "\n\n"))
        g_string_truncate(text, text->len - 1);
    return text;
}

const Case *baseline_find_case(const Baseline *baseline, const char *case_id)
{
    const Case *entry = g_hash_table_lookup(baseline->cases, case_id);
    if (entry || !g_str_has_suffix(case_id, ":default-rate"))
        return entry;
    g_autofree char *name = g_strndup(case_id, strcspn(case_id, ":"));
    entry = g_hash_table_lookup(baseline->cases, name);
    return entry && entry->expectation->default_rate ? entry : NULL;
}

unsigned baseline_revision_of(const Baseline *baseline, const char *case_id, const char *check)
{
    g_autofree char *name = g_strndup(case_id, strcspn(case_id, ":"));
    const Case *entry = g_hash_table_lookup(baseline->cases, name);
    return revisions_find(baseline->revisions, entry ? entry->expectation->runtime->name : "",
                          case_id, check);
}
