#include "harness/suite/cases.h"

#include "lib/text.h"

#include <fnmatch.h>
#include <string.h>

// An id, an area, a runtime or a case's bare name may be what was misspelt.
static char *nearest_selector(const Suite *suite, const char *selector)
{
    g_autoptr(GHashTable) meanings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) spellings = g_ptr_array_new();
    for (guint i = 0; i < suite->cases->len; i++) {
        const Case *entry = suite->cases->pdata[i];
        if (entry->build && !strchr(selector, ':'))
            continue;
        g_auto(GStrv) parts = g_strsplit(entry->id, "/", 2);
        const char *runtime = entry->expectation->runtime->name;
        const char *rows[][2] = {{entry->id, entry->id},
                                 {parts[0], parts[0]},
                                 {parts[1], entry->id},
                                 {runtime, runtime}};
        for (size_t row = 0; row < G_N_ELEMENTS(rows); row++) {
            if (g_hash_table_contains(meanings, rows[row][0]))
                continue;
            char *spelling = g_strdup(rows[row][0]);
            g_hash_table_insert(meanings, spelling, g_strdup(rows[row][1]));
            g_ptr_array_add(spellings, spelling);
        }
    }
    g_ptr_array_add(spellings, NULL);
    const char *nearest = text_nearest(selector, (const char *const *)spellings->pdata);
    return g_strdup(nearest ? g_hash_table_lookup(meanings, nearest) : runtime_native()->control);
}

static void fail_with_suggestion(const Suite *suite, const char *selector, GError **error)
{
    if (!error)
        return;
    g_autofree char *nearest = nearest_selector(suite, selector);
    error_input(error, "no case matches '%s'; did you mean '%s'? 'flametest list' shows them all",
                selector, nearest);
}

const Case *suite_find(const Suite *suite, const char *id, GError **error)
{
    for (guint i = 0; i < suite->cases->len; i++) {
        const Case *entry = suite->cases->pdata[i];
        if (strcmp(entry->id, id) == 0)
            return entry;
    }
    fail_with_suggestion(suite, id, error);
    return NULL;
}

const Case *suite_control(const Suite *suite, unsigned runtimes, GError **error)
{
    const Runtime *first = &runtime_list()[g_bit_nth_lsf(runtimes, -1)];
    if (!first->control)
        error_input(error, "no manifest describes the runtime %s; give its --suite", first->name);
    return first->control ? suite_find(suite, first->control, error) : NULL;
}

static bool selects(const char *selector, const Case *entry, bool all_builds)
{
    if (strchr(selector, ':'))
        return fnmatch(selector, entry->id, 0) == 0;
    if (entry->is_on_request && !all_builds)
        return false;
    if (g_str_equal(selector, entry->expectation->runtime->name))
        return true;
    g_autofree char *id = g_strndup(entry->id, strcspn(entry->id, ":"));
    if (g_str_equal(selector, id))
        return all_builds || !entry->build;
    g_autofree char *area =
        g_strconcat(selector, g_str_has_suffix(selector, "/") ? "*" : "/*", NULL);
    return fnmatch(selector, id, 0) == 0 || fnmatch(area, id, 0) == 0;
}

typedef enum {
    NOT_SELECTED,
    SELECTED_BUT_UNCLAIMED,
    SELECTED,
} Selection;

static bool is_claimed(const Case *entry, unsigned runtimes)
{
    return runtimes & entry->expectation->runtime->bit;
}

static bool apply_selector(const Suite *suite, const char *selector, bool all_builds,
                           unsigned runtimes, Selection *selections, GError **error)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(guint));
    bool has_claimed = false;
    for (guint i = 0; i < suite->cases->len; i++) {
        if (selects(selector, suite->cases->pdata[i], all_builds)) {
            g_array_append_val(found, i);
            has_claimed |= is_claimed(suite->cases->pdata[i], runtimes);
        }
    }
    for (guint n = 0; n < found->len; n++) {
        guint i = g_array_index(found, guint, n);
        bool is_left_out = has_claimed && !is_claimed(suite->cases->pdata[i], runtimes);
        selections[i] = MAX(selections[i], is_left_out ? SELECTED_BUT_UNCLAIMED : SELECTED);
    }
    if (found->len == 0)
        fail_with_suggestion(suite, selector, error);
    return found->len > 0;
}

GPtrArray *suite_select_claimed(const Suite *suite, const char *const *selectors, bool all_builds,
                                unsigned runtimes, GPtrArray *unclaimed, GError **error)
{
    static const char *const everything[] = {"*", NULL};
    g_autofree Selection *selections = g_new0(Selection, suite->cases->len);
    for (selectors = selectors && *selectors ? selectors : everything; *selectors; selectors++)
        if (!apply_selector(suite, *selectors, all_builds, runtimes, selections, error))
            return NULL;
    GPtrArray *cases = g_ptr_array_new();
    for (guint i = 0; i < suite->cases->len; i++)
        if (selections[i] != NOT_SELECTED)
            g_ptr_array_add(selections[i] == SELECTED ? cases : unclaimed, suite->cases->pdata[i]);
    return cases;
}

GPtrArray *suite_select(const Suite *suite, const char *const *selectors, bool all_builds,
                        GError **error)
{
    return suite_select_claimed(suite, selectors, all_builds, ~0U, NULL, error);
}

bool suite_keep_with_check(GPtrArray *cases, const char *check, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = cases->len; i-- > 0;) {
        const Expectation *expectation = ((const Case *)cases->pdata[i])->expectation;
        g_autofree const char **checks = expectation_check_names(expectation);
        for (const char **name = checks; *name; name++)
            g_ptr_array_add(names, (gpointer)*name);
        if (!expectation_has_check(expectation, check))
            g_ptr_array_remove_index(cases, i);
    }
    g_ptr_array_add(names, NULL);
    return cases->len > 0 ||
           error_input(error, "no selected case has a check '%s'; did you mean '%s'?", check,
                       text_nearest(check, (const char *const *)names->pdata));
}

// Dealt out like cards, so that each shard gets some of every area.
unsigned suite_keep_shard(GPtrArray *cases, unsigned shard, unsigned shards,
                          bool (*counts)(const Case *entry, const void *data), const void *data)
{
    unsigned counting = 0;
    for (guint i = 0; i < cases->len; i++)
        counting += counts(cases->pdata[i], data);
    unsigned counting_left = counting, others_left = cases->len;
    for (guint i = cases->len; i-- > 0;) {
        unsigned place = counts(cases->pdata[i], data) ? --counting_left : --others_left;
        if (place % shards != shard - 1)
            g_ptr_array_remove_index(cases, i);
    }
    return counting;
}
