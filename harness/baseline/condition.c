#include "harness/baseline/condition.h"

#include "harness/model/runtime.h"

#include <string.h>

static const char *const facts_of_machine[] = {"processor", "architecture", "kernel",
                                               "compiler",  "user",         NULL};

typedef struct {
    char *fact;
    char *version; // to compare with; NULL for a test by words
    GRegex *words;
    bool wanted; // that it has the words, or is at least that version
} Test;

struct Condition {
    char *text;
    GArray *tests;
};

static void test_clear(gpointer data)
{
    Test *test = data;
    g_free(test->fact);
    g_free(test->version);
    g_clear_pointer(&test->words, g_regex_unref);
}

static GStrv list_facts(void)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_addv(names, (const char **)facts_of_machine);
    // Native code has no version.
    g_strv_builder_addv(names, (const char **)runtime_names() + 1);
    return g_strv_builder_end(names);
}

// "3.11" is in "3.11.7", and neither "3.1" nor "11.7" is.
static GRegex *whole_words(const char *words)
{
    g_autofree char *escaped = g_regex_escape_string(words, -1);
    g_autofree char *pattern = g_strconcat("(?<![\\w.])", escaped, "(?!\\w)", NULL);
    return g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
}

static bool add_test(Condition *condition, const char *text, const char *path, size_t line,
                     GError **error)
{
    g_autoptr(GRegex) form = g_regex_new(
        "^(\\w++)\\s*+(?|(<|>=)\\s*+(\\d[\\w.]{0,40})|(is\\s++not|is|has|lacks)\\s++(.{1,200}))$",
        0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, text, 0, &match) ||
        g_regex_match_simple("\\sor\\s", text, G_REGEX_CASELESS, 0))
        return error_at_line(error, path, line,
                             "'%s' is no condition. Write one like 'processor is AMD', 'processor "
                             "lacks avx2', 'kernel < 6.1' or 'python >= 3.13'. For alternatives, "
                             "write an entry for each",
                             text);
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    g_auto(GStrv) facts = list_facts();
    const char *fact = parts[1], *verb = parts[2], *value = parts[3];
    if (!g_strv_contains((const char *const *)facts, fact))
        return error_unknown_word(error, path, line, "subject of a condition", fact,
                                  (const char *const *)facts);
    bool compares = !g_ascii_isalpha(*verb);
    Test test = {
        .fact = g_strdup(fact),
        .version = compares ? g_strdup(value) : NULL,
        .words = compares ? NULL : whole_words(value),
        .wanted = g_strv_contains((const char *[]){">=", "is", "has", NULL}, verb),
    };
    g_array_append_val(condition->tests, test);
    return true;
}

Condition *condition_parse(const char *text, const char *path, size_t line, GError **error)
{
    Condition *condition = g_new(Condition, 1);
    *condition = (Condition){g_strdup(text), g_array_new(FALSE, FALSE, sizeof(Test))};
    g_array_set_clear_func(condition->tests, test_clear);
    g_auto(GStrv) tests = g_regex_split_simple("\\sand\\s", text, G_REGEX_CASELESS, 0);
    for (char **test = tests; *test; test++) {
        if (!add_test(condition, g_strstrip(*test), path, line, error)) {
            condition_free(condition);
            return NULL;
        }
    }
    return condition;
}

void condition_free(Condition *condition)
{
    if (!condition)
        return;
    g_array_unref(condition->tests);
    g_free(condition->text);
    g_free(condition);
}

const char *condition_text(const Condition *condition)
{
    return condition->text;
}

bool condition_is_about(const Condition *condition, const char *fact)
{
    for (guint i = 0; i < condition->tests->len; i++)
        if (g_str_equal(g_array_index(condition->tests, Test, i).fact, fact))
            return true;
    return false;
}

bool condition_holds(const Condition *condition, GHashTable *facts, const char *runtime,
                     const char *version)
{
    for (guint i = 0; i < condition->tests->len; i++) {
        const Test *test = &g_array_index(condition->tests, Test, i);
        const char *value =
            g_strcmp0(test->fact, runtime) == 0 ? version : g_hash_table_lookup(facts, test->fact);
        if (!value)
            return false;
        bool found = test->version
                         ? strverscmp(value + strcspn(value, "0123456789"), test->version) >= 0
                         : g_regex_match(test->words, value, 0, NULL);
        if (found != test->wanted)
            return false;
    }
    return true;
}
