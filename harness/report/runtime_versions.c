#include "harness/report/runtime_versions.h"

#include <string.h>

char *runtime_version_of_case(const CaseResult *result)
{
    if (!result->runtime_version)
        return NULL;
    // Older results do not name the runtime.
    return result->runtime ? g_strjoin(" ", result->runtime, result->runtime_version, NULL)
                           : g_strdup(result->runtime_version);
}

char *runtime_versions_of(const GPtrArray *cases)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < cases->len; i++) {
        const CaseResult *result = cases->pdata[i];
        if (result->runtime && result->runtime_version)
            g_hash_table_add(seen, runtime_version_of_case(result));
    }
    g_autoptr(GList) all = g_list_sort(g_hash_table_get_keys(seen), (GCompareFunc)strverscmp);
    GString *text = g_string_new(NULL);
    for (const GList *item = all; item; item = item->next) {
        const char *version = item->data;
        size_t name = strcspn(version, " ") + 1;
        if (item->prev && strncmp(item->prev->data, version, name) == 0)
            g_string_append_printf(text, ", %s", version + name);
        else
            g_string_append_printf(text, "%s%s", item->prev ? "; " : "", version);
    }
    return g_string_free(text, !all);
}
