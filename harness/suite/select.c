// Finding cases by id, area or glob.
#include "harness/suite/suite.h"

#include "lib/text.h"

#include <fnmatch.h>
#include <string.h>

// An id, an area or a case's bare name may be what was misspelt.
static char *nearest_selector(const Suite *suite, const char *selector)
{
    g_autoptr(GHashTable) meanings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) spellings = g_ptr_array_new();
    for (guint i = 0; i < suite->cases->len; i++) {
        const Case *entry = suite->cases->pdata[i];
        if (entry->build && !strchr(selector, ':'))
            continue;
        g_auto(GStrv) parts = g_strsplit(entry->id, "/", 2);
        const char *rows[][2] = {
            {entry->id, entry->id}, {parts[0], parts[0]}, {parts[1], entry->id}};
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
    return g_strdup(nearest ? g_hash_table_lookup(meanings, nearest)
                            : runtime_control(RUNTIME_NATIVE));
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
    return suite_find(suite, runtime_control(g_bit_nth_lsf(runtimes, -1)), error);
}

static bool selects(const char *selector, const Case *entry, bool all_builds)
{
    if (strchr(selector, ':'))
        return fnmatch(selector, entry->id, 0) == 0;
    if (entry->build && !all_builds)
        return false;
    g_autofree char *id = g_strndup(entry->id, strcspn(entry->id, ":"));
    g_autofree char *area =
        g_strconcat(selector, g_str_has_suffix(selector, "/") ? "*" : "/*", NULL);
    return fnmatch(selector, id, 0) == 0 || fnmatch(area, id, 0) == 0;
}

GPtrArray *suite_select(const Suite *suite, const char *const *selectors, bool all_builds,
                        GError **error)
{
    static const char *const everything[] = {"*", NULL};
    g_autofree bool *chosen = g_new0(bool, suite->cases->len);
    for (selectors = selectors && *selectors ? selectors : everything; *selectors; selectors++) {
        bool found = false;
        for (guint i = 0; i < suite->cases->len; i++)
            if (selects(*selectors, suite->cases->pdata[i], all_builds))
                found = chosen[i] = true;
        if (!found) {
            fail_with_suggestion(suite, *selectors, error);
            return NULL;
        }
    }
    GPtrArray *cases = g_ptr_array_new();
    for (guint i = 0; i < suite->cases->len; i++)
        if (chosen[i])
            g_ptr_array_add(cases, suite->cases->pdata[i]);
    return cases;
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
void suite_keep_shard(GPtrArray *cases, unsigned shard, unsigned shards)
{
    for (guint i = cases->len; i-- > 0;)
        if (i % shards != shard - 1)
            g_ptr_array_remove_index(cases, i);
}
