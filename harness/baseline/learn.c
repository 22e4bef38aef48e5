#include "harness/baseline/learn.h"

#include "harness/baseline/claims.h"
#include "harness/baseline/fate.h"
#include "harness/baseline/mark.h"
#include "harness/baseline/names.h"
#include "harness/baseline/versions.h"

#include <string.h>

// A fault that shows in 1 run of N escapes 3 N runs once in 20.
enum {
    CLEAN_RUNS_A_RARITY = 3
};

typedef struct {
    Baseline *baseline;
    Extent extent;
    GHashTable *before;    // from each Entry that was there to its line
    GHashTable *shared;    // from each Entry with a glob to all its Sightings
    GHashTable *boundless; // a set of the entries that have met a failure with no count
    GHashTable *causes;    // from a case's id to the Section of its new entries
    GPtrArray *changes;
} Learner;

static void remove_entry(Learner *self, Entry *entry)
{
    const char *was = g_hash_table_lookup(self->before, entry);
    if (was)
        g_ptr_array_add(self->changes, g_strconcat("removed  ", was, NULL));
    g_hash_table_remove(self->before, entry);
    g_hash_table_remove(self->shared, entry);
    g_hash_table_remove(self->boundless, entry);
    content_remove_entry(self->baseline->content, entry);
}

// ---- One entry

static bool allows_all(const Learner *self, const Entry *entry, const GArray *sightings)
{
    for (guint i = 0; i < sightings->len; i++) {
        const Sighting *sighting = &g_array_index(sightings, Sighting, i);
        if (fate_is_told_by(self->baseline, sighting) &&
            !mark_is_allowed(self->baseline, sighting->result, sighting->check, entry))
            return false;
    }
    return true;
}

static void widen_bound(Learner *self, Entry *entry, const Fate *fate)
{
    Bound was = entry->bound, wanted = fate->bound;
    if (!fate->has_counts || g_hash_table_contains(self->boundless, entry))
        return;
    // Where all the samples are always wrong, a bound would say nothing.
    if (!bound_is_set(wanted) || (!bound_is_set(was) && fate->is_total && !entry_is_flaky(entry))) {
        entry->bound = NO_BOUND;
        g_hash_table_add(self->boundless, entry);
        return;
    }
    if (bound_is_set(was))
        wanted = (Bound){fmax(was.too_few, wanted.too_few), fmax(was.too_many, wanted.too_many)};
    // What one check lacks, another has too much of.
    if (entry_is_glob(entry->check))
        wanted.too_few = wanted.too_many = fmax(wanted.too_few, wanted.too_many);
    entry->bound = wanted;
}

// A bound that held is left alone, so that an update does not creep, nor undo what a user wrote.
static void make_room(Learner *self, Entry *entry, const GArray *sightings, const Fate *fate)
{
    bool keeps_results =
        entry_is_flaky(entry) || entry_is_glob(entry->check) || entry_is_glob(entry->case_id);
    keeps_results &= !entry->is_guess || entry->results & RESULT_BIT(RESULT_FAIL);
    entry->results = fate->results | (keeps_results ? entry->results : 0);
    if (entry->is_guess)
        entry->bound = NO_BOUND;
    entry->is_guess = false;
    if (!bound_is_set(entry->bound) || !allows_all(self, entry, sightings))
        widen_bound(self, entry, fate);
}

static bool has_departed(const Fate *fate)
{
    return fate->results & ~RESULT_BIT(RESULT_PASS);
}

// A check of the whole run is itself the sum of many runs.
static bool is_disproved(const Entry *entry, const Fate *fate)
{
    unsigned wanted = g_str_equal(entry->case_id, WHOLE_RUN_ID) ? 1 : RUNS_OF_A_RACE;
    return !entry_is_flaky(entry) || !(entry->results & RESULT_BIT(RESULT_FAIL)) ||
           fate->runs >= MAX(wanted, CLEAN_RUNS_A_RARITY * entry->rarity);
}

static void refit(Learner *self, Entry *entry, const GArray *sightings)
{
    Fate fate = fate_of(self->baseline, sightings);
    // That some cases pass does not show that a fault of many is gone.
    bool saw_enough = self->extent == EXTENT_ALL_CASES ||
                      !(entry_is_glob(entry->case_id) || g_str_equal(entry->case_id, WHOLE_RUN_ID));
    if (has_departed(&fate))
        make_room(self, entry, sightings, &fate);
    else if (saw_enough && (fate.runs > 0 || entry->is_guess) && is_disproved(entry, &fate))
        remove_entry(self, entry);
}

// ---- New entries

static Entry *find_own_entry(const Learner *self, const char *case_id, const char *check)
{
    g_autoptr(GPtrArray) entries = baseline_find_entries(self->baseline, case_id, check);
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = entries->pdata[i];
        if (g_str_equal(entry->case_id, case_id) && g_strcmp0(entry->check, check) == 0 &&
            !baseline_entry_spans_builds(self->baseline, entry))
            return entry;
    }
    return NULL;
}

// What was seen stands in for the cause. The departures of one case most likely share theirs.
static Entry *add_entry(Learner *self, const char *case_id, const char *check, const Sighting *seen)
{
    Section *section = g_hash_table_lookup(self->causes, seen->result->id);
    if (!section) {
        const char *title = seen->result->title, *message = seen->check->message;
        g_autofree char *what = g_strjoin(title ? ": " : "", title ? title : "", message, NULL);
        section = content_find_cause(self->baseline->content, check ? what : seen->result->message);
        g_hash_table_insert(self->causes, g_strdup(seen->result->id), section);
    }
    Entry *entry = entry_new(case_id, check);
    content_add_entry(self->baseline->content, section, entry);
    return entry;
}

// Which cases show a fault of every profile clearly enough to fail is a matter of chance.
static bool may_hit_any_case(const Learner *self, const Fate *fate)
{
    const CaseResult *result = fate->departure->result;
    const CheckResult *check = fate->departure->check;
    const Case *entry = baseline_find_case(self->baseline, result->id);
    if (!check_kind_is_automatic(check->kind) || !(fate->results & RESULT_BIT(RESULT_FAIL)))
        return false;
    if (check->kind == CHECK_KIND_PRESENCE)
        return fate->is_race;
    return !entry || entry == entry->control;
}

// A profiler reads each runtime with other code, so the fault of one's control excuses only its
// area. Native code is in every area, and `source` is NULL for the whole run.
static char *glob_of_cases_like(const Learner *self, const Case *source)
{
    if (!source || source->expectation->runtime == runtime_native())
        return g_strdup(ANY);
    const Runtime *own = source->expectation->runtime;
    const GPtrArray *cases = self->baseline->suite->cases;
    for (guint i = 0; i < cases->len; i++) {
        const Runtime *other = ((const Case *)cases->pdata[i])->expectation->runtime;
        if (other != own && g_hash_table_contains(self->baseline->content->claims, other->name))
            return g_strdup_printf("%.*s/" ANY, (int)strcspn(source->id, "/"), source->id);
    }
    return g_strdup(ANY);
}

static void list_for_all_cases(Learner *self, const GArray *sightings, Fate fate)
{
    const char *check = fate.departure->check->name;
    // An empty profile now and then is no fault of the runtime that it happened to hit.
    const Case *source = fate.departure->check->kind == CHECK_KIND_PRESENCE
                             ? NULL
                             : baseline_find_case(self->baseline, fate.departure->result->id);
    g_autofree char *glob = glob_of_cases_like(self, source);
    Entry *entry = find_own_entry(self, glob, check);
    fate.results = RESULTS_FLAKY;
    fate.bound = fate_bound(self->baseline, sightings, true);
    make_room(self, entry ? entry : add_entry(self, glob, check, fate.departure), sightings, &fate);
}

// The flaky entry of another check on the same case's samples.
static Entry *find_neighbour(const Learner *self, const Sighting *seen)
{
    for (guint i = 0; check_kind_is_on_samples(seen->check->kind) && i < seen->result->checks->len;
         i++) {
        const CheckResult *other = seen->result->checks->pdata[i];
        Entry *entry = check_kind_is_on_samples(other->kind)
                           ? find_own_entry(self, seen->result->id, other->name)
                           : NULL;
        if (entry && (entry->results & RESULTS_FLAKY) == RESULTS_FLAKY)
            return entry;
    }
    return NULL;
}

static void share(Learner *self, Entry *entry, const GArray *sightings)
{
    if (!g_hash_table_contains(self->shared, entry))
        g_hash_table_insert(self->shared, entry, g_array_new(FALSE, FALSE, sizeof(Sighting)));
    g_array_append_vals(g_hash_table_lookup(self->shared, entry), sightings->data, sightings->len);
}

// A race that has hit two checks of a case can hit them all.
static bool join_race(Learner *self, const GArray *sightings, const Fate *fate)
{
    const Sighting *seen = fate->departure;
    Entry *race = find_own_entry(self, seen->result->id, ANY);
    bool is_starved = fate->results == (RESULT_BIT(RESULT_PASS) | RESULT_BIT(RESULT_SKIP));
    if (!race && fate->is_race && (race = find_neighbour(self, seen))) {
        g_free(race->check);
        race->check = g_strdup(ANY);
        if (!bound_is_set(race->bound))
            g_hash_table_add(self->boundless, race);
    }
    if (!race || !(fate->is_race || is_starved) || !entry_covers_check(race, seen->check->name))
        return false;
    make_room(self, race, sightings, fate);
    share(self, race, sightings);
    return true;
}

// The entry for several cases that is about these, unless they need one of their own.
static Entry *find_shared_entry(const Learner *self, const GArray *sightings, const char *check)
{
    const Sighting *first = &g_array_index(sightings, Sighting, 0);
    g_autoptr(GPtrArray) entries = baseline_find_entries(self->baseline, first->result->id, check);
    for (guint i = 0; i < entries->len; i++) {
        Entry lenient = *(Entry *)entries->pdata[i];
        lenient.results |= RESULT_BIT(RESULT_PASS);
        if (allows_all(self, &lenient, sightings))
            return entries->pdata[i];
    }
    return NULL;
}

static void learn_fate(Learner *self, const GArray *sightings)
{
    const Sighting *first = &g_array_index(sightings, Sighting, 0);
    const char *case_id = first->result->id;
    const char *check = mark_is_unhosted(first->result) ? NULL : first->check->name;
    Fate fate = fate_of(self->baseline, sightings);
    Entry *entry = find_own_entry(self, case_id, check);
    if (has_departed(&fate) && may_hit_any_case(self, &fate))
        list_for_all_cases(self, sightings, fate);
    if (entry)
        refit(self, entry, sightings);
    else if ((entry = find_shared_entry(self, sightings, check)))
        share(self, entry, sightings);
    else if (has_departed(&fate) && !(check && join_race(self, sightings, &fate)))
        make_room(self, add_entry(self, case_id, check, fate.departure), sightings, &fate);
}

// ---- All of them

// The controls may list a fault for all cases, and a failure gives a better cause than a skip.
static int rank_of(const Learner *self, const GArray *sightings)
{
    const Case *entry =
        baseline_find_case(self->baseline, g_array_index(sightings, Sighting, 0).result->id);
    if (entry && entry == entry->control)
        return 0;
    return fate_of(self->baseline, sightings).results & RESULT_BIT(RESULT_FAIL) ? 1 : 2;
}

static void learn_cases(Learner *self, const GPtrArray *cases)
{
    g_autoptr(GHashTable) fates = fate_collect(cases);
    g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(fates), (GCompareFunc)strcmp);
    for (int rank = 0; rank <= 2; rank++)
        for (const GList *key = keys; key; key = key->next)
            if (rank_of(self, g_hash_table_lookup(fates, key->data)) == rank)
                learn_fate(self, g_hash_table_lookup(fates, key->data));
}

// An entry for all cases stays while its fault is listed for a control or the whole run.
static bool has_a_source(const Learner *self, const Entry *entry)
{
    const GPtrArray *cases = self->baseline->suite->cases;
    for (guint i = 0; i < cases->len; i++) {
        const Case *source = cases->pdata[i];
        if (source != source->control || !find_own_entry(self, source->id, entry->check))
            continue;
        g_autofree char *glob = glob_of_cases_like(self, source);
        if (g_str_equal(entry->case_id, glob))
            return true;
    }
    return g_str_equal(entry->case_id, ANY) && find_own_entry(self, WHOLE_RUN_ID, entry->check);
}

static void refit_shared_entries(Learner *self)
{
    g_autoptr(GPtrArray) entries = content_entries(self->baseline->content);
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = entries->pdata[i];
        const GArray *sightings = g_hash_table_lookup(self->shared, entry);
        if (!sightings || !entry->check || has_a_source(self, entry))
            continue;
        Fate fate = fate_of(self->baseline, sightings);
        entry->results |= has_departed(&fate) ? fate.results & RESULT_BIT(RESULT_PASS) : 0;
        if (has_departed(&fate) && !bound_is_set(entry->bound))
            widen_bound(self, entry, &fate);
        else if (!has_departed(&fate) && g_hash_table_contains(self->before, entry))
            refit(self, entry, sightings);
    }
}

// An entry that was hidden behind another, or is kept for cases that did not run, may still be at
// odds with what was seen.
static void settle_the_rest(Learner *self, const GPtrArray *cases)
{
    g_autoptr(GHashTable) fates = fate_collect(cases);
    g_autoptr(GList) all = g_hash_table_get_values(fates);
    for (const GList *item = all; item; item = item->next) {
        const GArray *sightings = item->data;
        for (guint i = 0; i < sightings->len; i++) {
            const Sighting *seen = &g_array_index(sightings, Sighting, i);
            Entry *entry = mark_find_entry(self->baseline, seen->result, seen->check);
            if (!entry || !fate_is_told_by(self->baseline, seen) ||
                mark_is_allowed(self->baseline, seen->result, seen->check, entry))
                continue;
            Fate fate = fate_of(self->baseline, sightings);
            fate.results |= entry->results;
            make_room(self, entry, sightings, &fate);
        }
    }
}

// The case is hosted now, or the check is one that the profiler no longer claims.
static bool is_moot(const Learner *self, const Entry *entry, GHashTable *latest)
{
    const CaseResult *result = g_hash_table_lookup(latest, entry->case_id);
    if (!result || mark_is_unhosted(result) ||
        !baseline_entry_holds(self->baseline, entry, result->id))
        return false;
    const CheckResult *check =
        entry->check ? check_results_find(result->checks, entry->check) : NULL;
    return !entry->check || (check && check->result == RESULT_UNSUPPORTED &&
                             mark_is_allowed(self->baseline, result, check, NULL));
}

static void remove_what_is_gone(Learner *self, const GPtrArray *cases)
{
    g_autoptr(GHashTable) latest = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < cases->len; i++)
        if (((CaseResult *)cases->pdata[i])->result != RESULT_BROKEN)
            g_hash_table_insert(latest, ((CaseResult *)cases->pdata[i])->id, cases->pdata[i]);
    g_autoptr(GPtrArray) entries = content_entries(self->baseline->content);
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = entries->pdata[i];
        Subject subject = names_look_up(self->baseline, entry);
        if (subject == SUBJECT_RETIRED || subject == SUBJECT_NO_CHECK ||
            is_moot(self, entry, latest))
            remove_entry(self, entry);
    }
    g_ptr_array_set_size(self->baseline->content->problems, 0);
}

// An entry for all builds that one of them now passes is learnt anew, under the same cause. As
// `pass or fail`, it would no longer hold that build to its pass.
static void reopen_if_a_build_passes(Learner *self, Entry *entry, const GPtrArray *cases)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    bool has_passed = false;
    for (guint i = 0; i < cases->len; i++) {
        const CaseResult *result = cases->pdata[i];
        const CheckResult *check = check_results_find(result->checks, entry->check);
        if (check && mark_find_entry(self->baseline, result, check) == entry) {
            g_ptr_array_add(ids, result->id);
            has_passed |= check->result == RESULT_PASS;
        }
    }
    if (!has_passed)
        return;
    for (guint i = 0; i < ids->len; i++)
        g_hash_table_insert(self->causes, g_strdup(ids->pdata[i]),
                            content_find_cause(self->baseline->content, entry->reason));
    remove_entry(self, entry);
}

static void reopen_entries_for_all_builds(Learner *self, const GPtrArray *cases)
{
    g_autoptr(GPtrArray) entries = content_entries(self->baseline->content);
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = entries->pdata[i];
        if (entry->check && !entry_is_flaky(entry) &&
            baseline_entry_spans_builds(self->baseline, entry) &&
            !strstr(condition_text(entry->condition), " and "))
            reopen_if_a_build_passes(self, entry, cases);
    }
}

static void note_changes(Learner *self)
{
    g_autoptr(GPtrArray) entries = content_entries(self->baseline->content);
    for (guint i = 0; i < entries->len; i++) {
        const char *was = g_hash_table_lookup(self->before, entries->pdata[i]);
        g_autofree char *text = entry_text(entries->pdata[i]);
        if (g_strcmp0(was, text) != 0)
            g_ptr_array_add(self->changes,
                            g_strconcat(was ? "changed  " : "added    ", text, NULL));
    }
}

static void mark_cases_and_add_up(Baseline *baseline, const BaselineLesson *lesson)
{
    for (guint i = 0; i < lesson->run->cases->len; i++)
        baseline_mark_case(baseline, lesson->run->cases->pdata[i]);
    lesson->judge_whole_run(lesson->run);
}

void learn_from(Baseline *baseline, const BaselineLesson *lesson, GPtrArray *changes)
{
    g_autoptr(GHashTable) before = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) shared =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) causes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) boundless = g_hash_table_new(NULL, NULL);
    Learner self = {baseline, lesson->extent, before, shared, boundless, causes, changes};
    g_autoptr(GPtrArray) entries = content_entries(baseline->content);
    for (guint i = 0; i < entries->len; i++)
        g_hash_table_insert(before, entries->pdata[i], entry_text(entries->pdata[i]));
    baseline->content->revision = revisions_latest(baseline->revisions);

    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    g_ptr_array_extend(cases, lesson->run->cases, NULL, NULL);
    g_ptr_array_extend(cases, (GPtrArray *)lesson->further_cases, NULL, NULL);
    claims_learn(baseline, cases, lesson, changes);
    remove_what_is_gone(&self, cases);
    reopen_entries_for_all_builds(&self, cases);
    learn_cases(&self, cases);

    mark_cases_and_add_up(baseline, lesson);
    g_autoptr(CaseResult) whole = case_result_of_whole_run(lesson->run->checks);
    g_autoptr(GPtrArray) wholes = g_ptr_array_new();
    g_ptr_array_add(wholes, whole);
    learn_cases(&self, wholes);
    refit_shared_entries(&self);
    settle_the_rest(&self, cases);
    versions_merge_entries(baseline, cases, before);
    note_changes(&self);
    mark_cases_and_add_up(baseline, lesson);
}
