#include "harness/baseline/revisions.h"

#include "harness/model/result.h"

#include <string.h>

#define EVERY_CASE "*"

struct Revisions {
    unsigned latest;
    // From a case or a runtime to a table from each of its words, and "", to a revision.
    GHashTable *cases;
};

static void add_words(Revisions *revisions, const char *name, char **words)
{
    GHashTable *own = g_hash_table_lookup(revisions->cases, name);
    gpointer revision = GUINT_TO_POINTER(revisions->latest);
    if (!own) {
        own = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_hash_table_insert(own, g_strdup(""), revision);
        g_hash_table_insert(revisions->cases, g_strdup(name), own);
    }
    for (; words && *words; words++)
        g_hash_table_insert(own, g_strdup(*words), revision);
}

Revisions *revisions_load(const char *path, GError **error)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_list_separator(file, ' ');
    if (!g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    Revisions *revisions = g_new0(Revisions, 1);
    revisions->cases =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group; group++) {
        revisions->latest++;
        g_auto(GStrv) names = g_key_file_get_keys(file, *group, NULL, NULL);
        for (char **name = names; *name; name++) {
            g_auto(GStrv) words = g_key_file_get_string_list(file, *group, *name, NULL, NULL);
            add_words(revisions, *name, words);
        }
    }
    return revisions;
}

void revisions_free(Revisions *revisions)
{
    if (!revisions)
        return;
    g_hash_table_unref(revisions->cases);
    g_free(revisions);
}

unsigned revisions_latest(const Revisions *revisions)
{
    return revisions->latest;
}

static unsigned find_word(const Revisions *revisions, const char *name, const char *word)
{
    GHashTable *own = g_hash_table_lookup(revisions->cases, name);
    return own ? GPOINTER_TO_UINT(g_hash_table_lookup(own, word)) : 0;
}

static unsigned find_own_or_common(const Revisions *revisions, const char *name, const char *word)
{
    unsigned own = find_word(revisions, name, word);
    return own || g_str_equal(name, WHOLE_RUN_ID) ? own : find_word(revisions, EVERY_CASE, word);
}

unsigned revisions_find(const Revisions *revisions, const char *runtime, const char *case_id,
                        const char *check)
{
    const char *build = strchrnul(case_id, ':');
    g_autofree char *name = g_strndup(case_id, build - case_id);
    unsigned of_case = find_word(revisions, name, "");
    unsigned of_build = *build ? find_own_or_common(revisions, name, build) : of_case;
    of_build = of_build || !*build ? of_build : find_word(revisions, runtime, build);
    unsigned of_check = check ? find_own_or_common(revisions, name, check) : of_case;
    return of_case && of_build && of_check ? MAX(of_case, MAX(of_build, of_check)) : 0;
}

unsigned revisions_find_default(const Revisions *revisions, const char *case_id)
{
    g_auto(GStrv) parts = g_strsplit(case_id, ":", 2);
    g_autofree char *word = parts[1] ? g_strconcat("+", parts[1], NULL) : NULL;
    return word ? find_word(revisions, parts[0], word) : 0;
}

const char **revisions_common_checks(const Revisions *revisions, const char *case_id)
{
    GPtrArray *checks = g_ptr_array_new();
    GHashTable *own = g_hash_table_lookup(
        revisions->cases, g_str_equal(case_id, WHOLE_RUN_ID) ? case_id : EVERY_CASE);
    g_autoptr(GList) words = own ? g_hash_table_get_keys(own) : NULL;
    for (const GList *word = words; word; word = word->next)
        if (g_ascii_isalpha(*(const char *)word->data))
            g_ptr_array_add(checks, word->data);
    g_ptr_array_add(checks, NULL);
    return (const char **)g_ptr_array_free(checks, FALSE);
}
