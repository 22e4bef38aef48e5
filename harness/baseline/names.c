#include "harness/baseline/names.h"

#include "lib/text.h"

// Its own, and those that all cases have. Free the array.
static GPtrArray *checks_of(const Baseline *baseline, const char *case_id)
{
    const Case *entry = baseline_find_case(baseline, case_id);
    g_autofree const char **own = entry ? expectation_check_names(entry->expectation) : NULL;
    g_autofree const char **common = revisions_common_checks(baseline->revisions, case_id);
    GPtrArray *checks = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (const char **name = own; name && *name; name++)
        g_ptr_array_add(checks, (gpointer)*name);
    for (const char **name = common; *name; name++)
        g_ptr_array_add(checks, (gpointer)*name);
    return checks;
}

static bool case_has_check(const Baseline *baseline, const char *case_id, const Entry *entry)
{
    g_autoptr(GPtrArray) checks = checks_of(baseline, case_id);
    for (guint i = 0; i < checks->len; i++)
        if (entry_covers_check(entry, checks->pdata[i]))
            return true;
    return !entry->check;
}

static Subject look_up_glob(const Baseline *baseline, const Entry *entry)
{
    for (guint i = 0; i < baseline->suite->cases->len; i++) {
        const Case *candidate = baseline->suite->cases->pdata[i];
        if (entry_covers_case(entry, candidate->id) &&
            case_has_check(baseline, candidate->id, entry))
            return SUBJECT_EXISTS;
    }
    return SUBJECT_NO_CASE;
}

Subject names_look_up(const Baseline *baseline, const Entry *entry)
{
    if (entry_is_glob(entry->case_id))
        return look_up_glob(baseline, entry);
    bool has_case =
        g_str_equal(entry->case_id, WHOLE_RUN_ID) || baseline_find_case(baseline, entry->case_id);
    if (has_case && case_has_check(baseline, entry->case_id, entry))
        return SUBJECT_EXISTS;
    if (baseline_revision_of(baseline, entry->case_id, entry->check))
        return SUBJECT_RETIRED;
    return has_case ? SUBJECT_NO_CHECK : SUBJECT_NO_CASE;
}

char *names_find_problem(const Baseline *baseline, const Entry *entry)
{
    Subject subject = names_look_up(baseline, entry);
    if (subject == SUBJECT_NO_CHECK) {
        g_autoptr(GPtrArray) checks = checks_of(baseline, entry->case_id);
        return g_strdup_printf("%s:%zu: there is no check %s in %s; did you mean '%s'? Else remove "
                               "the line, or run with --update-baseline",
                               baseline->path, entry->line, entry->check, entry->case_id,
                               text_nearest(entry->check, (const char *const *)checks->pdata));
    }
    if (subject != SUBJECT_NO_CASE)
        return NULL;
    if (entry_is_glob(entry->case_id))
        return g_strdup_printf("%s:%zu: no case that matches %s has a check %s", baseline->path,
                               entry->line, entry->case_id, entry->check ? entry->check : "");
    g_autofree const char **ids =
        (const char **)g_hash_table_get_keys_as_array(baseline->cases, NULL);
    return g_strdup_printf("%s:%zu: there is no case %s; did you mean '%s'? Else give its --suite, "
                           "or remove the line",
                           baseline->path, entry->line, entry->case_id,
                           text_nearest(entry->case_id, ids));
}
