#include "harness/baseline/entry.h"

#include "harness/model/check.h"

#include <fnmatch.h>
#include <string.h>

enum {
    LONGEST_LINE = 2000
};

Entry *entry_new(const char *case_id, const char *check)
{
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){g_strdup(case_id), g_strdup(check), .bound = NO_BOUND};
    return entry;
}

void entry_free(Entry *entry)
{
    if (!entry)
        return;
    g_free(entry->case_id);
    g_free(entry->check);
    condition_free(entry->condition);
    g_free(entry->remark);
    g_free(entry);
}

bool entry_is_glob(const char *name)
{
    return name && strpbrk(name, "*?");
}

bool entry_covers_case(const Entry *entry, const char *case_id)
{
    return g_str_equal(entry->case_id, case_id) ||
           (!g_str_equal(case_id, WHOLE_RUN_ID) && fnmatch(entry->case_id, case_id, 0) == 0);
}

// A race for samples is no reason for a crash or a cost, so those have to be named.
bool entry_covers_check(const Entry *entry, const char *check)
{
    if (!check || !entry_is_glob(entry->check))
        return g_strcmp0(entry->check, check) == 0;
    CheckKind kind = check_kind_of_stored_name(check);
    bool names_costs = check_kind_of_stored_name(entry->check) == CHECK_KIND_COST;
    return kind != CHECK_KIND_SURVIVAL && (kind == CHECK_KIND_COST) == names_costs &&
           fnmatch(entry->check, check, 0) == 0;
}

bool entry_is_flaky(const Entry *entry)
{
    return entry->results & RESULT_BIT(RESULT_PASS);
}

// ---- Reading

// The groups of the match, or NULL. Free them.
static GStrv match_groups(const char *pattern, const char *text)
{
    g_autoptr(GRegex) form = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(form, text, 0, &match) ? g_match_info_fetch_all(match) : NULL;
}

static bool parse_results(Entry *entry, const char *text, const char *path, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_auto(GStrv) words = g_regex_split_simple("\\s+or\\s+", lower, 0, 0);
    for (char **word = words; *word; word++) {
        Result result;
        if (!result_from_name(*word, &result))
            return error_at_line(error, path, entry->line,
                                 "'%s' is no result. An entry allows 'fail', 'pass or fail', "
                                 "'inconclusive', 'skip' or 'unsupported'; its reason goes on a "
                                 "'cause:' line above it",
                                 *word);
        if (result == RESULT_BROKEN)
            return error_at_line(
                error, path, entry->line,
                "a broken case says nothing of the profiler, so none can be listed");
        entry->results |= RESULT_BIT(result);
    }
    if (!(entry->results & ~RESULT_BIT(RESULT_PASS)))
        return error_at_line(error, path, entry->line,
                             "a baseline lists only departures, so this needs a result other than "
                             "'pass'");
    return entry->check ||
           !(entry->results & ~RESULT_BIT(RESULT_PASS) & ~RESULT_BIT(RESULT_SKIP)) ||
           error_at_line(error, path, entry->line,
                         "name a check, or * for all: only 'skip' can be said of a whole case");
}

static void add_bound(Entry *entry, const char *percent, const char *side)
{
    double share = g_ascii_strtod(percent, NULL) / 100;
    if (!bound_is_set(entry->bound))
        entry->bound = (Bound){0};
    if (g_ascii_strcasecmp(side, "many") != 0)
        entry->bound.too_few = share;
    if (g_ascii_strcasecmp(side, "few") != 0)
        entry->bound.too_many = share;
}

static bool parse_clause(Entry *entry, const char *text, const char *path, GError **error)
{
    g_auto(GStrv) bound = match_groups(
        "^up\\s+to\\s+(\\d{1,20}(?:\\.\\d+)?(?:e[-+]\\d\\d)?)\\s*%\\s+(?|too\\s+(few|many)|(off))$",
        text);
    g_auto(GStrv) rarity = match_groups("^1\\s+run\\s+in\\s+([1-9]\\d{0,6})$", text);
    g_auto(GStrv) condition = match_groups("^if\\s+(.+)", text);
    if (bound)
        add_bound(entry, bound[1], bound[2]);
    else if (rarity)
        entry->rarity = (unsigned)g_ascii_strtoull(rarity[1], NULL, 10);
    else if (condition && !entry->condition)
        return (entry->condition = condition_parse(condition[1], path, entry->line, error));
    else
        return error_at_line(
            error, path, entry->line,
            "'%s' is none of 'up to N%% too few', 'up to N%% too many', 'up to N%% "
            "off', '1 run in N', and one 'if CONDITION'",
            text);
    return true;
}

Entry *entry_parse(const char *text, const char *path, size_t line, GError **error)
{
    // The id of a build has a colon too, but no space after it.
    g_auto(GStrv) parts =
        strlen(text) > LONGEST_LINE
            ? NULL
            : match_groups("^(?|(\\S*[^\\s:])\\s+([^\\s:]+)\\s*:|(\\S*[^\\s:])()\\s*:(?=\\s))"
                           "\\s*([^#]*[^#\\s])\\s*(#.*|)$",
                           text);
    if (!parts) {
        error_at_line(error, path, line,
                      "expected 'cause: TEXT', or below one an entry like 'CASE CHECK: fail'");
        return NULL;
    }
    g_autoptr(Entry) entry = entry_new(parts[1], *parts[2] ? parts[2] : NULL);
    entry->line = line;
    entry->remark = parts[4] && *parts[4] ? g_strdup(parts[4]) : NULL;
    g_auto(GStrv) clauses = g_strsplit(parts[3], ",", -1);
    if (!parse_results(entry, g_strstrip(clauses[0]), path, error))
        return NULL;
    for (char **clause = clauses + 1; *clause; clause++)
        if (*g_strstrip(*clause) && !parse_clause(entry, *clause, path, error))
            return NULL;
    return g_steal_pointer(&entry);
}

// ---- Writing

char *entry_text(const Entry *entry)
{
    GString *text = g_string_new(entry->case_id);
    if (entry->check)
        g_string_append_printf(text, " %s", entry->check);
    const char *separator = ": ";
    for (Result result = 0; result < RESULT_COUNT; result++) {
        if (entry->results & RESULT_BIT(result)) {
            g_string_append_printf(text, "%s%s", separator, result_name(result));
            separator = " or ";
        }
    }
    if (bound_is_set(entry->bound)) {
        g_autofree char *bound = bound_text(entry->bound);
        g_string_append_printf(text, ", %s", bound);
    }
    if (entry->rarity)
        g_string_append_printf(text, ", 1 run in %u", entry->rarity);
    if (entry->condition)
        g_string_append_printf(text, ", if %s", condition_text(entry->condition));
    if (entry->remark)
        g_string_append_printf(text, "  %s", entry->remark);
    return g_string_free(text, FALSE);
}
