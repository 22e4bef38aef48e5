#include "harness/baseline/claims.h"

#include <string.h>

const char **claims_list_names(const Baseline *baseline)
{
    g_autofree const char **common = revisions_common_checks(baseline->revisions, ANY);
    const char *const *lists[] = {runtime_names(), mode_names, ability_names, common};
    GPtrArray *names = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const char *const *name = lists[i]; *name; name++)
            if (lists[i] != common || check_kind_is_automatic(check_kind_of_stored_name(*name)))
                g_ptr_array_add(names, (gpointer)*name);
    g_ptr_array_add(names, NULL);
    return (const char **)g_ptr_array_free(names, FALSE);
}

static unsigned claimed_bits(GHashTable *claims, const char *const *names)
{
    unsigned bits = 0;
    for (unsigned i = 0; names[i]; i++)
        bits |= (unsigned)g_hash_table_contains(claims, names[i]) << i;
    return bits;
}

static void claim_bits(GHashTable *claims, const char *const *names, unsigned bits)
{
    for (unsigned i = 0; names[i]; i++)
        if (bits & 1U << i)
            g_hash_table_add(claims, g_strdup(names[i]));
}

static unsigned abilities_named(const char *needs)
{
    unsigned abilities = 0;
    g_auto(GStrv) names = g_strsplit(needs ? needs : "", ", ", -1);
    for (char **name = names; *name; name++)
        abilities |= bit_of_name(ability_names, *name);
    return abilities;
}

static unsigned abilities_of(const Case *entry, const char *needs)
{
    return entry->needs | entry->expectation->needs | abilities_named(needs);
}

void claims_add(GHashTable *claims, const Case *entry, const char *mode, const CheckResult *check)
{
    unsigned modes = mode ? bit_of_name(mode_names, mode) : entry->expectation->modes;
    // A case runs in the first of its modes that the profiler has.
    if (!(modes & claimed_bits(claims, mode_names)))
        claim_bits(claims, mode_names, modes & -modes);
    g_hash_table_add(claims, g_strdup(entry->expectation->runtime->name));
    // What every case gets is judged even where the profile lacks what that case is about.
    bool is_common = check_kind_is_automatic(check->kind) || check->kind == CHECK_KIND_SURVIVAL;
    claim_bits(claims, ability_names,
               is_common ? abilities_named(check->needs) : abilities_of(entry, check->needs));
    if (check_kind_is_automatic(check->kind) && entry == entry->control)
        g_hash_table_add(claims, g_strdup(check->name));
}

static bool claims_cover_case(GHashTable *claims, const Case *entry)
{
    return g_hash_table_contains(claims, entry->expectation->runtime->name) &&
           entry->expectation->modes & claimed_bits(claims, mode_names) &&
           !(abilities_of(entry, NULL) & ~claimed_bits(claims, ability_names));
}

// What every case gets may find nothing to judge in a strange one, so only the control counts.
bool claims_cover_check(GHashTable *claims, const Case *entry, const CheckResult *check)
{
    return check->kind != CHECK_KIND_SURVIVAL && claims_cover_case(claims, entry) &&
           !(abilities_of(entry, check->needs) & ~claimed_bits(claims, ability_names)) &&
           (!check_kind_is_automatic(check->kind) ||
            (entry == entry->control && g_hash_table_contains(claims, check->name)));
}

static void note_claims_only_in(GPtrArray *changes, const char *verb, GHashTable *one,
                                GHashTable *other)
{
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(one), (GCompareFunc)strcmp);
    g_autoptr(GString) line = g_string_new(NULL);
    for (const GList *name = names; name; name = name->next)
        if (!g_hash_table_contains(other, name->data))
            g_string_append_printf(line, " %s", (const char *)name->data);
    if (line->len > 0)
        g_ptr_array_add(changes, g_strconcat(verb, "claims:", line->str, NULL));
}

void claims_learn(Baseline *baseline, const GPtrArray *cases, const BaselineLesson *lesson,
                  GPtrArray *changes)
{
    g_autoptr(GHashTable) was = baseline->content->claims;
    GHashTable *claims = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    baseline->content->claims = claims;
    g_autoptr(GList) names = g_hash_table_get_keys(was);
    // A runtime that this machine cannot host is still claimed.
    for (const GList *name = names; name; name = name->next) {
        unsigned runtime = bit_of_name(runtime_names(), name->data);
        if (lesson->extent == EXTENT_SOME_CASES ||
            (runtime ? runtime & lesson->runtimes : lesson->extent == EXTENT_ONE_SHARD))
            g_hash_table_add(claims, g_strdup(name->data));
    }
    for (guint i = 0; i < cases->len; i++) {
        const CaseResult *result = cases->pdata[i];
        const Case *entry = baseline_find_case(baseline, result->id);
        for (guint j = 0; entry && j < result->checks->len; j++) {
            const CheckResult *check = result->checks->pdata[j];
            if (RESULT_BIT(check->result) & (RESULTS_FLAKY | RESULT_BIT(RESULT_INCONCLUSIVE)))
                claims_add(claims, entry, result->mode, check);
        }
    }
    note_claims_only_in(changes, "removed  ", was, claims);
    note_claims_only_in(changes, "added    ", claims, was);
}
