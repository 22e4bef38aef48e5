#include "harness/baseline/fate.h"

#include "harness/baseline/mark.h"
#include "harness/model/bounds.h"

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

bool fate_is_told_by(const Baseline *baseline, const Sighting *sighting)
{
    const CheckResult *check = sighting->check;
    if (check->is_borderline || RESULT_BIT(check->result) & RESULTS_FLAKY)
        return true;
    if (check->result == RESULT_INCONCLUSIVE)
        return sighting->result->result == RESULT_FAIL;
    return !(mark_by_default(baseline, sighting->result, check).results &
             RESULT_BIT(check->result));
}

static bool is_off(const CheckResult *check)
{
    return check->result == RESULT_FAIL || check->result == RESULT_INCONCLUSIVE ||
           check->is_borderline;
}

Bound fate_bound(const Baseline *baseline, const GArray *sightings, bool varies)
{
    Bound bound = {0};
    for (guint i = 0; i < sightings->len; i++) {
        const Sighting *seen = &g_array_index(sightings, Sighting, i);
        if (is_off(seen->check) && fate_is_told_by(baseline, seen) &&
            !bounds_take_in(&bound, seen->check, varies))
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
        if (!fate_is_told_by(baseline, sighting))
            continue;
        g_hash_table_add(runs, (gpointer)sighting->result);
        fate.has_counts |= is_off(check);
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
    fate.bound = fate_bound(baseline, sightings, fate.is_race);
    fate.is_total =
        fate.departure &&
        (fate.bound.too_few == 1 || (fate.bound.too_many == 1 && fate.departure->check->is_share));
    return fate;
}
