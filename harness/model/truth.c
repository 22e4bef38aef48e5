#include "harness/model/truth.h"

#include <string.h>

Truth *truth_new(const char *path)
{
    Truth *truth = g_new(Truth, 1);
    *truth = (Truth){
        .path = g_strdup(path),
        .phases = g_array_new(FALSE, FALSE, sizeof(TruthPhase)),
        .processes = g_array_new(FALSE, FALSE, sizeof(TruthProcess)),
        .tids = g_array_new(FALSE, FALSE, sizeof(int32_t)),
        .facts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    return truth;
}

void truth_free(Truth *truth)
{
    if (!truth)
        return;
    for (guint i = 0; i < truth->phases->len; i++)
        g_free(g_array_index(truth->phases, TruthPhase, i).name);
    for (guint i = 0; i < truth->processes->len; i++)
        g_free(g_array_index(truth->processes, TruthProcess, i).role);
    g_array_unref(truth->phases);
    g_array_unref(truth->processes);
    g_array_unref(truth->tids);
    g_clear_pointer(&truth->threads, g_array_unref);
    g_hash_table_unref(truth->facts);
    g_free(truth->path);
    g_free(truth->case_id);
    g_free(truth->reason);
    g_free(truth->runtime_version);
    g_free(truth);
}

const TruthPhase *truth_phase(const Truth *truth, const char *name)
{
    for (guint i = 0; i < truth->phases->len; i++) {
        const TruthPhase *phase = &g_array_index(truth->phases, TruthPhase, i);
        if (strcmp(phase->name, name) == 0)
            return phase;
    }
    return NULL;
}
