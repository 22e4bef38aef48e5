#include "harness/baseline/versions.h"

#include "harness/model/listing.h"

#include <string.h>

// What one build of a case made of a check.
typedef struct {
    const char *version;
    Entry *entry; // its new entry, if that is like the one in hand; else NULL
} Verdict;

static Entry *find_like(const Baseline *baseline, const char *case_id, const Entry *model,
                        GHashTable *old)
{
    g_autoptr(GPtrArray) entries = baseline_find_entries(baseline, case_id, model->check);
    Entry *entry = entries->len > 0 ? entries->pdata[0] : NULL;
    return entry && !g_hash_table_contains(old, entry) && !entry->condition &&
                   g_str_equal(entry->case_id, case_id) &&
                   g_str_equal(entry->check, model->check) && entry->results == model->results &&
                   bound_is_set(entry->bound) == bound_is_set(model->bound)
               ? entry
               : NULL;
}

static gint oldest_first(gconstpointer left, gconstpointer right)
{
    return strverscmp(((const Verdict *)left)->version, ((const Verdict *)right)->version);
}

static GArray *list_verdicts(const Baseline *baseline, const GPtrArray *cases, const Entry *model,
                             GHashTable *old)
{
    const Expectation *expectation = baseline_find_case(baseline, model->case_id)->expectation;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GArray *verdicts = g_array_new(FALSE, FALSE, sizeof(Verdict));
    for (guint i = 0; i < cases->len; i++) {
        const CaseResult *result = cases->pdata[i];
        const Case *entry = baseline_find_case(baseline, result->id);
        if (!entry || entry->expectation != expectation || !result->runtime_version ||
            (strchr(result->id, ':') && !entry->build_control))
            continue;
        const CheckResult *check = check_results_find(result->checks, model->check);
        Verdict verdict = {result->runtime_version, find_like(baseline, result->id, model, old)};
        bool is_judged = check && !(RESULT_BIT(check->result) & RESULTS_UNJUDGED);
        if ((verdict.entry || is_judged) && g_hash_table_add(seen, result->id))
            g_array_append_val(verdicts, verdict);
    }
    g_array_sort(verdicts, oldest_first);
    return verdicts;
}

// As few of the numbers of `later` as make it later than `earlier`, which may be NULL.
static char *dividing_version(const char *earlier, const char *later)
{
    for (size_t length = strcspn(later, ".");; length += 1 + strcspn(later + length + 1, ".")) {
        char *version = g_strndup(later, length);
        if (!later[length] || !earlier || strverscmp(earlier, version) < 0)
            return version;
        g_free(version);
    }
}

#define VERDICT(index) (&g_array_index(verdicts, Verdict, index))

static bool is_inside_a_version(const GArray *verdicts, guint place)
{
    return place > 0 && place < verdicts->len &&
           g_str_equal(VERDICT(place - 1)->version, VERDICT(place)->version);
}

// The first of the entries from `first` to before `end` takes the place of them all.
static void merge(Baseline *baseline, const GArray *verdicts, guint first, guint end)
{
    const Entry *kept = VERDICT(first)->entry;
    const Case *subject = baseline_find_case(baseline, kept->case_id);
    guint place = end == verdicts->len ? first : end;
    g_autofree char *version =
        dividing_version(place > 0 ? VERDICT(place - 1)->version : NULL, VERDICT(place)->version);
    g_autofree char *text = g_strdup_printf("%s %s %s", subject->expectation->runtime->name,
                                            place == first ? ">=" : "<", version);
    g_autofree char *id = g_strndup(kept->case_id, strcspn(kept->case_id, ":"));
    g_autoptr(Entry) merged = entry_new(id, kept->check);
    if (!(merged->condition = condition_parse(text, baseline->path, 0, NULL)))
        return;
    merged->results = kept->results;
    merged->bound = kept->bound;
    for (guint i = first; i < end; i++) {
        merged->bound.too_few = fmax(merged->bound.too_few, VERDICT(i)->entry->bound.too_few);
        merged->bound.too_many = fmax(merged->bound.too_many, VERDICT(i)->entry->bound.too_many);
    }
    content_add_entry(baseline->content, content_find_cause(baseline->content, kept->reason),
                      g_steal_pointer(&merged));
    for (guint i = first; i < end; i++)
        content_remove_entry(baseline->content, VERDICT(i)->entry);
}

// A condition speaks for every build, and would excuse one that a part of the suite has not seen.
static bool has_every_build(const Baseline *baseline, const GPtrArray *cases, const Case *subject)
{
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < cases->len; i++)
        g_hash_table_add(ids, ((CaseResult *)cases->pdata[i])->id);
    for (guint i = 0; i < baseline->suite->cases->len; i++) {
        const Case *build = baseline->suite->cases->pdata[i];
        if (build->expectation == subject->expectation && !build->at_default_rate &&
            !g_hash_table_contains(ids, build->id))
            return false;
    }
    return true;
}

static bool merge_with_its_like(Baseline *baseline, const GPtrArray *cases, const Entry *model,
                                GHashTable *old)
{
    g_autoptr(GArray) verdicts = list_verdicts(baseline, cases, model, old);
    guint newest = verdicts->len, oldest_end = 0;
    while (newest > 0 && VERDICT(newest - 1)->entry)
        newest--;
    while (is_inside_a_version(verdicts, newest))
        newest++;
    while (oldest_end < newest && VERDICT(oldest_end)->entry)
        oldest_end++;
    while (is_inside_a_version(verdicts, oldest_end))
        oldest_end--;
    if (verdicts->len - newest > 1)
        merge(baseline, verdicts, newest, verdicts->len);
    if (oldest_end > 1)
        merge(baseline, verdicts, 0, oldest_end);
    return verdicts->len - newest > 1 || oldest_end > 1;
}

void versions_merge_entries(Baseline *baseline, const GPtrArray *cases, GHashTable *old)
{
    g_autoptr(GPtrArray) entries = content_entries(baseline->content);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = entries->pdata[i];
        const Case *subject = baseline_find_case(baseline, entry->case_id);
        if (subject && subject->build_control && entry->check && !entry_is_glob(entry->check) &&
            !g_hash_table_contains(old, entry) && has_every_build(baseline, cases, subject) &&
            merge_with_its_like(baseline, cases, entry, old)) {
            // Some of them are gone now.
            g_ptr_array_unref(entries);
            entries = content_entries(baseline->content);
            i = -1U;
        }
    }
}
