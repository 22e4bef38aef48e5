#include "harness/baseline/convert.h"

#include "harness/baseline/claims.h"
#include "harness/baseline/names.h"
#include "harness/model/bounds.h"

#include <string.h>

enum {
    REVISION_WITH_RECORDS = 2,
};

static const char records_heading[] = "# --update-baseline writes the lines below.";

// For an entry that speaks for all cases and does not say what was seen: twice what is clearly
// wrong.
static const Bound bound_of_rate = {0.5, 1}, bound_of_strays = {0.2, 0.2};

typedef struct {
    const Baseline *baseline;
    Content *content;
    GRegex *entry_form, *records_form, *count_form;
    GHashTable *listed;           // a set of "CASE CHECK"
    GHashTable *causes;           // from a reason to its Section, since the last comment
    GHashTable *judged;           // a set of the cases that had a check pass or fail
    GPtrArray *passed, *unjudged; // of Entry, one for each record
    size_t line, line_with_problem;
} Converter;

// An update gave what it saw as the reason.
static Bound bound_from_reason(const Converter *self, const char *reason, bool flaky)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(self->count_form, reason, 0, &match))
        return NO_BOUND;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    double count = g_ascii_strtod(parts[1], NULL), base = g_ascii_strtod(parts[2], NULL);
    bool misses = g_str_equal(parts[3], "do not match"),
         is_faulty = g_str_equal(parts[3], "are faulty");
    CheckResult seen = {
        .observed = misses ? base - count : count,
        .expected = is_faulty ? 0 : base,
        .base = base,
        .is_share = misses || is_faulty,
    };
    Bound bound = {0};
    return count != seen.expected && bounds_take_in(&bound, &seen, flaky) ? bound : NO_BOUND;
}

static void add_entry(Converter *self, Entry *entry, const char *reason)
{
    Section *section = g_hash_table_lookup(self->causes, reason);
    if (!section) {
        section = content_add_cause(self->content, reason);
        g_hash_table_insert(self->causes, section->reason, section);
    }
    content_add_entry(self->content, section, entry);
}

static Bound bound_by_default(const char *check)
{
    bool is_rate = g_str_has_suffix(check, "-sampled") || g_str_equal(check, CHECK_SAMPLES_DUE);
    return check_kind_of_stored_name(check) == CHECK_KIND_COST ? NO_BOUND
           : is_rate                                           ? bound_of_rate
                                                               : bound_of_strays;
}

// What was listed for a control or for the whole run could fail in any case.
static void add_for_all_cases(Converter *self, const Entry *model, const char *reason)
{
    if (!check_kind_is_automatic(check_kind_of_stored_name(model->check)) ||
        !g_hash_table_add(self->listed, g_strconcat(ANY " ", model->check, NULL)))
        return;
    Entry *entry = entry_new(ANY, model->check);
    entry->results = RESULTS_FLAKY;
    // What always failed in a control was judged nowhere else, so nothing is known of its size.
    bool is_known = bound_is_set(model->bound) || !g_str_equal(model->case_id, WHOLE_RUN_ID);
    entry->bound = is_known ? model->bound : bound_by_default(model->check);
    entry->line = model->line;
    add_entry(self, entry, reason);
}

static bool convert_entry(Converter *self, const char *text, GError **error)
{
    const Baseline *baseline = self->baseline;
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(self->entry_form, text, 0, &match))
        return error_at_line(
            error, baseline->path, self->line,
            "expected 'cause: TEXT', or below one an entry like 'CASE CHECK: fail'");
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    const char *case_id = parts[1], *check = parts[2], *reason = g_strstrip(parts[5]);
    bool flaky = *parts[3] || *parts[4];
    if (entry_is_glob(case_id) || entry_is_glob(check) || !*reason)
        return error_at_line(error, baseline->path, self->line,
                             "an entry needs its reason on a line 'cause: TEXT' above it");
    if (!g_hash_table_add(self->listed, g_strconcat(case_id, " ", check, NULL)))
        return error_at_line(error, baseline->path, self->line, "%s %s is listed twice", case_id,
                             check);
    if (g_hash_table_size(self->listed) > MOST_ENTRIES)
        return error_at_line(error, baseline->path, self->line,
                             "a baseline holds at most %d entries", MOST_ENTRIES);
    const Case *known = baseline_find_case(baseline, case_id);
    bool is_run = g_str_equal(case_id, WHOLE_RUN_ID);
    Entry *entry = entry_new(case_id, check);
    entry->line = self->line;
    entry->results = flaky ? RESULTS_FLAKY : RESULT_BIT(RESULT_FAIL);
    entry->bound = bound_from_reason(self, reason, flaky);
    entry->is_guess =
        flaky && !bound_is_set(entry->bound) && (is_run || (known && known == known->control));
    if (entry->is_guess)
        entry->bound = bound_by_default(check);
    add_entry(self, entry, reason);
    if (is_run || (known && known == known->control))
        add_for_all_cases(self, entry, reason);
    g_hash_table_add(self->judged, entry->case_id);
    unsigned since = MAX(baseline_revision_of(baseline, case_id, check), 1);
    self->content->revision = MAX(self->content->revision, since);
    return true;
}

// No case's id is one of the two words, so such a line is never a known failure.
static bool convert_records(Converter *self, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(self->records_form, text, 0, &match))
        return false;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    g_auto(GStrv) checks = g_strsplit_set(parts[3], " \t,", -1);
    for (char **check = checks; *check; check++) {
        if (!**check)
            continue;
        Entry *record = entry_new(parts[2], *check);
        record->line = self->line;
        g_ptr_array_add(g_str_equal(parts[1], "passed") ? self->passed : self->unjudged, record);
    }
    self->content->revision = MAX(self->content->revision, REVISION_WITH_RECORDS);
    return true;
}

// NULL for a record that is about no case of today's, which is a problem if it never was.
static const Case *case_of_record(Converter *self, const Entry *record)
{
    GPtrArray *problems = self->content->problems;
    char *problem = problems->len < MOST_PROBLEMS && record->line != self->line_with_problem
                        ? names_find_problem(self->baseline, record)
                        : NULL;
    if (problem) {
        self->line_with_problem = record->line;
        g_ptr_array_add(problems, problem);
    }
    return baseline_find_case(self->baseline, record->case_id);
}

static char *needs_of(const Case *entry, const char *name)
{
    for (guint i = 0; i < entry->expectation->checks->len; i++) {
        const Check *check = entry->expectation->checks->pdata[i];
        if (g_str_equal(check->name, name))
            return names_of_bits(ability_names, check->needs);
    }
    return NULL;
}

// A case with one mode says which the profiler has, so those go first.
static void claim_what_passed(Converter *self, bool of_one_mode)
{
    for (guint i = 0; i < self->passed->len; i++) {
        const Entry *record = self->passed->pdata[i];
        const Case *entry = of_one_mode ? case_of_record(self, record)
                                        : baseline_find_case(self->baseline, record->case_id);
        unsigned modes = entry ? entry->expectation->modes : 0;
        if (!entry || of_one_mode != !(modes & (modes - 1)))
            continue;
        g_autofree char *needs = needs_of(entry, record->check);
        CheckResult check = {record->check, check_kind_of_stored_name(record->check),
                             .needs = needs};
        claims_add(self->content->claims, entry, NULL, &check);
        g_hash_table_add(self->judged, record->case_id);
    }
}

static void allow_unjudged(Converter *self, const char *case_id, const char *check)
{
    if (!g_hash_table_add(self->listed, g_strjoin(" ", case_id, check, NULL)))
        return;
    Entry *entry = entry_new(case_id, check);
    entry->is_guess = true;
    entry->results = RESULT_BIT(RESULT_PASS) | (check ? RESULTS_UNJUDGED : RESULT_BIT(RESULT_SKIP));
    content_add_entry(self->content, content_find_cause(self->content, "it was not judged"), entry);
}

// Most were unsupported for want of a claim, and need no line.
static void list_what_was_unjudged(Converter *self)
{
    GHashTable *claims = self->content->claims;
    for (guint i = 0; i < self->unjudged->len; i++) {
        const Entry *record = self->unjudged->pdata[i];
        const Case *entry = case_of_record(self, record);
        g_autofree char *needs = entry ? needs_of(entry, record->check) : NULL;
        CheckResult check = {record->check, check_kind_of_stored_name(record->check),
                             .needs = needs};
        if (entry && claims_cover_check(claims, entry, &check))
            allow_unjudged(self, record->case_id,
                           g_hash_table_contains(self->judged, record->case_id) ? record->check
                                                                                : NULL);
    }
}

static bool convert_lines(Converter *self, char *const *lines, GError **error)
{
    Content *content = self->content;
    for (self->line = 1; *lines; lines++, self->line++) {
        const char *text = *lines;
        char first = text[strspn(text, " \t")];
        if (g_str_equal(text, records_heading) || convert_records(self, text))
            continue;
        if (first && first != '#') {
            if (!convert_entry(self, text, error))
                return false;
            continue;
        }
        // A comment speaks of the entries below it, which must therefore stay there.
        g_hash_table_remove_all(self->causes);
        Section *head = content->sections->pdata[0];
        bool opens_file = first && head->above->len + 1 == self->line;
        g_ptr_array_add(opens_file ? head->above : content->below, g_strchomp(g_strdup(text)));
    }
    return true;
}

Content *convert_baseline(const Baseline *baseline, char *const *lines, GError **error)
{
    g_autoptr(Content) content = content_new(0);
    g_autoptr(GRegex) entry_form =
        g_regex_new("^\\s*+(\\S*[^\\s:])\\s++([^\\s:]++)\\s*+(flaky|\\[flaky\\]|)\\s*+:"
                    "(\\s*+flaky\\s*+:|)(.*)",
                    0, 0, NULL);
    g_autoptr(GRegex) records_form =
        g_regex_new("^\\s*+(passed|unjudged)\\s++(\\S{0,200}[^\\s:])\\s*+:(\\s.*|)$", 0, 0, NULL);
    g_autoptr(GRegex) count_form =
        g_regex_new("^(?|(\\d{1,12}) (?:matching )?samples where (\\d{1,12}) (were due)|"
                    "(\\d{1,12}) of (\\d{1,12}) samples (do not match|are faulty))",
                    0, 0, NULL);
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) causes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) judged = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) passed = g_ptr_array_new_with_free_func((GDestroyNotify)entry_free);
    g_autoptr(GPtrArray) unjudged = g_ptr_array_new_with_free_func((GDestroyNotify)entry_free);
    Converter self = {baseline, content, entry_form, records_form, count_form, listed,
                      causes,   judged,  passed,     unjudged,     0,          0};
    if (!convert_lines(&self, lines, error))
        return NULL;
    claim_what_passed(&self, true);
    claim_what_passed(&self, false);
    list_what_was_unjudged(&self);
    // A file with nothing in it does not say how old it is, and excuses nothing as new.
    if (!content->revision)
        content->revision = revisions_latest(baseline->revisions);
    return g_steal_pointer(&content);
}
