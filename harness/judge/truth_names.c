#include "harness/judge/truth_names.h"

// `known` is a set of names, or a table with names for keys.
static bool confirm(const Expectation *expectation, const TruthName *name, const char *what,
                    GHashTable *known, GError **error)
{
    if (!name->name || g_hash_table_contains(known, name->name))
        return true;
    g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(known, NULL);
    return error_unknown_word(error, expectation->path, name->line, what, name->name, names);
}

bool truth_names_confirm(const Expectation *expectation, const Truth *truth, GError **error)
{
    g_autoptr(GHashTable) phases = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) roles = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < truth->phases->len; i++)
        g_hash_table_add(phases, g_array_index(truth->phases, TruthPhase, i).name);
    for (guint i = 0; i < truth->processes->len; i++)
        g_hash_table_add(roles, g_array_index(truth->processes, TruthProcess, i).role);

    for (guint i = 0; i < expectation->checks->len; i++) {
        const Check *check = expectation->checks->pdata[i];
        if (!confirm(expectation, &check->phase, "phase", phases, error) ||
            !confirm(expectation, &check->process, "process role", roles, error) ||
            !confirm(expectation, &check->fact, "fact", truth->facts, error))
            return false;
    }
    return true;
}
