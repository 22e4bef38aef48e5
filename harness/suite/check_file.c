#include "harness/suite/check_file.h"

#include "harness/model/abilities.h"

#include <string.h>

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_."

// A name is one word of a baseline's line, and a value of --check.
static bool read_name(const YamlNode *value, void *field, GError **error)
{
    if (!yaml_read_text(value, field, error))
        return false;
    const char *name = value->text;
    if (name[strspn(name, NAME_CHARACTERS)])
        return yaml_fail(value, error,
                         "the name '%s' may hold only letters, digits, '-', '_' and '.'", name);
    if (g_str_equal(name, CHECK_WORKLOAD_SURVIVES) || g_str_equal(name, CHECK_PROFILER_SURVIVES))
        return yaml_fail(value, error, "every case has the check '%s' already", name);
    return true;
}

static bool read_level(const YamlNode *value, void *field, GError **error)
{
    bool should = g_strcmp0(value->text, "should") == 0;
    if (!should && g_strcmp0(value->text, "must") != 0)
        return yaml_fail(value, error, "'level' is either 'must' or 'should'");
    *(Level *)field = should ? LEVEL_SHOULD : LEVEL_MUST;
    return true;
}

static bool read_truth_name(const YamlNode *value, void *field, GError **error)
{
    TruthName *name = field;
    name->line = value->line;
    return yaml_read_text(value, &name->name, error);
}

static bool read_counter(const YamlNode *value, void *field, GError **error)
{
    g_autofree char *name = NULL;
    if (!yaml_read_text(value, &name, error))
        return false;
    if (counter_from_name(name, field))
        return true;
    const char *known[COUNTER_COUNT + 1] = {NULL};
    for (Counter i = 0; i < COUNTER_COUNT; i++)
        known[i] = counter_name(i);
    return yaml_fail_unknown(value, "counter", name, known, error);
}

static bool read_share(const YamlNode *value, void *field, GError **error)
{
    const double *share = field;
    return yaml_read_number(value, field, error) &&
           ((*share >= 0 && *share <= 1) || yaml_fail(value, error, "a share is from 0 to 1"));
}

static bool add_alternative(Pattern *pattern, const YamlNode *list, GError **error)
{
    g_auto(GStrv) frames = NULL;
    if (!yaml_read_texts(list, &frames, error))
        return false;
    g_autoptr(GError) cause = NULL;
    if (!pattern_add(pattern, (const char *const *)frames, &cause))
        return yaml_fail(list, error, "%s", cause->message);
    pattern_note_line(pattern, list->line);
    return true;
}

static bool read_pattern(const YamlNode *value, void *field, GError **error)
{
    Pattern *pattern = *(Pattern **)field = pattern_new();
    bool is_list_of_lists = value->kind == NODE_LIST && value->children->len > 0 &&
                            ((YamlNode *)value->children->pdata[0])->kind == NODE_LIST;
    if (!is_list_of_lists)
        return add_alternative(pattern, value, error);
    for (guint i = 0; i < value->children->len; i++)
        if (!add_alternative(pattern, value->children->pdata[i], error))
            return false;
    return true;
}

static const YamlKey check_keys[] = {
    {"name", read_name, offsetof(Check, name)},
    {"level", read_level, offsetof(Check, level)},
    {"needs", yaml_read_abilities, offsetof(Check, needs)},
    {"phase", read_truth_name, offsetof(Check, phase)},
    {"stack", read_pattern, offsetof(Check, stack)},
    {"of", read_pattern, offsetof(Check, of)},
    {"never", read_pattern, offsetof(Check, stack)},
    {"share", read_share, offsetof(Check, share)},
    {"counter", read_counter, offsetof(Check, counter)},
    {"fact", read_truth_name, offsetof(Check, fact)},
    {"at_least", yaml_read_number, offsetof(Check, at_least)},
    {"at_most", yaml_read_number, offsetof(Check, at_most)},
    {"process", read_truth_name, offsetof(Check, process)},
    {"thread_name", yaml_read_text, offsetof(Check, thread_name)},
    {"cause", yaml_read_text, offsetof(Check, cause)},
    {"or_counted", read_counter, offsetof(Check, counter)},
    {"brief_phase", read_truth_name, offsetof(Check, phase)},
    {0},
};

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define NARROWING "process", "thread_name"

static const char *const *const keys_of_every_form = KEYS("name", "level", "needs", "cause");

typedef struct {
    CheckForm form;
    const char *const *required, *const *optional;
} KeysOfForm;

static const KeysOfForm forms[] = {
    {FORM_PHASE, KEYS("phase", "stack"), KEYS(NARROWING)},
    {FORM_PHASE, KEYS("brief_phase", "stack"), KEYS(NARROWING)},
    {FORM_SHARE, KEYS("of", "stack"), KEYS("share", NARROWING)},
    {FORM_SHARE, KEYS("of", "stack", "or_counted"), KEYS(NARROWING)},
    {FORM_NEVER, KEYS("never"), KEYS("of", NARROWING)},
    {FORM_COUNTER_PHASE, KEYS("counter", "phase"), KEYS(NARROWING)},
    {FORM_COUNTER_SHARE, KEYS("counter", "share"), KEYS(NARROWING)},
    {FORM_COUNTER_RANGE, KEYS("counter", "at_least"), KEYS("at_most", NARROWING)},
    {FORM_COUNTER_RANGE, KEYS("counter", "at_most"), KEYS(NARROWING)},
    {FORM_FACT, KEYS("fact", "at_least"), KEYS("at_most")},
    {FORM_FACT, KEYS("fact", "at_most"), KEYS(NULL)},
};

static bool fits(const KeysOfForm *keys, const char *const *given)
{
    for (const char *const *key = keys->required; *key; key++)
        if (!g_strv_contains(given, *key))
            return false;
    for (const char *const *key = given; *key; key++)
        if (!g_strv_contains(keys->required, *key) && !g_strv_contains(keys->optional, *key))
            return false;
    return true;
}

static bool find_form(const YamlNode *map, CheckForm *form, GError **error)
{
    const char *given[G_N_ELEMENTS(check_keys)] = {NULL};
    size_t count = 0;
    for (const YamlKey *row = check_keys; row->key; row++)
        if (yaml_find(map, row->key) && !g_strv_contains(keys_of_every_form, row->key))
            given[count++] = row->key;
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        if (fits(&forms[i], given)) {
            *form = forms[i].form;
            return true;
        }
    }
    g_autofree char *names = g_strjoinv(", ", (char **)given);
    return yaml_fail(
        map, error,
        "the keys of this check (%s) make no rule. A check has: phase and stack; of "
        "and stack, perhaps with share or or_counted; never, perhaps with of; counter with phase, "
        "share, at_least or at_most; or fact with at_least or at_most",
        count ? names : "none");
}

// A misspelt key is the likelier mistake, so it is reported before keys that do not fit together.
static bool read_keys(const YamlNode *map, Check *check, GError **error)
{
    check->or_counted = yaml_find(map, "or_counted") != NULL;
    check->is_brief = yaml_find(map, "brief_phase") != NULL;
    bool two_keys_for_one_field = (yaml_find(map, "stack") && yaml_find(map, "never")) ||
                                  (check->is_brief && yaml_find(map, "phase"));
    return (two_keys_for_one_field || yaml_read_map(map, check_keys, check, error)) &&
           find_form(map, &check->form, error);
}

static unsigned inferred_needs(const Check *check)
{
    // A profiler that counts its failures need not mark them too.
    unsigned optional = check->or_counted ? ABILITY_ERROR_FRAMES : 0;
    return (check->stack ? pattern_needs(check->stack) & ~optional : 0) |
           (check->of ? pattern_needs(check->of) & ~optional : 0) |
           (check->process.name ? ABILITY_PIDS : 0) |
           (check->thread_name ? ABILITY_THREAD_NAMES : 0) |
           (check_is_on_counter(check) || check->or_counted ? ABILITY_COUNTERS : 0);
}

Check *check_read(const YamlNode *map, GError **error)
{
    g_autoptr(Check) check = check_new();
    if (!read_keys(map, check, error))
        return NULL;
    if (!check->name) {
        yaml_fail(map, error, "this check has no 'name'");
        return NULL;
    }
    if (check->at_least > check->at_most) {
        yaml_fail(map, error, "'at_least' is more than 'at_most', so this check cannot pass");
        return NULL;
    }
    if (check->form == FORM_NEVER)
        check->share = 0;
    check->needs |= inferred_needs(check);
    return g_steal_pointer(&check);
}
