#include "harness/baseline/fate.h"

#include "harness/baseline/bounds.h"
#include "harness/baseline/mark.h"

static void add_sighting(GHashTable *fates, char *key, Sighting sighting)
{
    GArray *sightings = g_hash_table_lookup(fates, key);
    if (sightings)
        g_free(key);
    else
        g_hash_table_insert(fates, key, sightings = g_array_new(FALSE, FALSE, sizeof(Sighting)));
    g_array_append_val(sightings, sighting);
}

GHashTable *fate_collect(const GPtrArray *cases)
{
    GHashTable *fates =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < cases->len; i++) {
        const CaseResult *result = cases->pdata[i];
        bool is_unhosted = mark_is_unhosted(result);
        for (guint j = 0; j < result->checks->len && result->result != RESULT_BROKEN; j++) {
            const CheckResult *check = result->checks->pdata[j];
            add_sighting(fates, g_strjoin(" ", result->id, is_unhosted ? NULL : check->name, NULL),
                         (Sighting){result, check});
        }
    }
    return fates;
}

// What needs no entry, or may be the machine's doing, says nothing of the profiler.
static bool tells(const Baseline *baseline, const Sighting *sighting)
{
    const CheckResult *check = sighting->check;
    if (check->is_borderline || RESULT_BIT(check->result) & RESULTS_FLAKY)
        return true;
    if (check->result == RESULT_INCONCLUSIVE)
        return sighting->result->result == RESULT_FAIL;
    return !(mark_by_default(baseline, sighting->result, check).results &
             RESULT_BIT(check->result));
}

static Bound bound_of(const GArray *sightings, bool varies)
{
    Bound bound = {0};
    for (guint i = 0; i < sightings->len; i++) {
        const CheckResult *check = g_array_index(sightings, Sighting, i).check;
        bool is_off = check->result == RESULT_FAIL || check->result == RESULT_INCONCLUSIVE ||
                      check->is_borderline;
        if (is_off && !bounds_take_in(&bound, check, varies))
            return NO_BOUND;
    }
    return bound.too_few > 0 || bound.too_many > 0 ? bound : NO_BOUND;
}

Fate fate_of(const Baseline *baseline, const GArray *sightings)
{
    Fate fate = {0};
    unsigned borderlines = 0;
    bool is_between = false, passed_clearly = false;
    g_autoptr(GHashTable) runs = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < sightings->len; i++) {
        const Sighting *sighting = &g_array_index(sightings, Sighting, i);
        const CheckResult *check = sighting->check;
        if (!tells(baseline, sighting))
            continue;
        g_hash_table_add(runs, (gpointer)sighting->result);
        borderlines += check->is_borderline;
        passed_clearly |= check->result == RESULT_PASS && !check->is_borderline;
        is_between |= check->is_borderline && check->result == RESULT_INCONCLUSIVE;
        bool has_verdict = RESULT_BIT(check->result) & RESULTS_FLAKY;
        fate.results |= has_verdict || !check->is_borderline ? RESULT_BIT(check->result) : 0;
        bool is_worse = !fate.departure || (check->result == RESULT_FAIL &&
                                            fate.departure->check->result != RESULT_FAIL);
        if (is_worse && (check->result != RESULT_PASS || check->is_borderline))
            fate.departure = sighting;
    }
    fate.runs = g_hash_table_size(runs);
    fate.is_race = passed_clearly && fate.results & RESULT_BIT(RESULT_FAIL);
    // What is mostly so near an edge will one day end either way.
    if (is_between || 2 * borderlines > sightings->len)
        fate.results |= RESULTS_FLAKY;
    if ((fate.results & RESULTS_FLAKY) == RESULTS_FLAKY)
        fate.results &= ~RESULT_BIT(RESULT_INCONCLUSIVE);
    fate.bound = bound_of(sightings, fate.is_race);
    return fate;
}
