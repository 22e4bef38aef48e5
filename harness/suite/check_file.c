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

// Row i is bit i of a set of keys. KEYS_OF_ALL go with every kind of check.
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

enum {
    KEYS_OF_ALL = ((1 << 3) - 1) | 1 << 14,
    KEY_PHASE = 1 << 3,
    KEY_STACK = 1 << 4,
    KEY_OF = 1 << 5,
    KEY_NEVER = 1 << 6,
    KEY_SHARE = 1 << 7,
    KEY_COUNTER = 1 << 8,
    KEY_FACT = 1 << 9,
    KEY_AT_LEAST = 1 << 10,
    KEY_AT_MOST = 1 << 11,
    KEYS_THAT_NARROW = 1 << 12 | 1 << 13,
    KEY_OR_COUNTED = 1 << 15,
    KEY_BRIEF_PHASE = 1 << 16,
};

static const struct {
    CheckKind kind;
    unsigned required, optional;
} forms[] = {
    {CHECK_PHASE, KEY_PHASE | KEY_STACK, KEYS_THAT_NARROW},
    {CHECK_SHARE, KEY_OF | KEY_STACK, KEY_SHARE | KEYS_THAT_NARROW},
    {CHECK_PHASE, KEY_BRIEF_PHASE | KEY_STACK, KEYS_THAT_NARROW},
    {CHECK_SHARE, KEY_OF | KEY_STACK | KEY_OR_COUNTED, KEYS_THAT_NARROW},
    {CHECK_NEVER, KEY_NEVER, KEY_OF | KEYS_THAT_NARROW},
    {CHECK_COUNTER_PHASE, KEY_COUNTER | KEY_PHASE, KEYS_THAT_NARROW},
    {CHECK_COUNTER_SHARE, KEY_COUNTER | KEY_SHARE, KEYS_THAT_NARROW},
    {CHECK_COUNTER_RANGE, KEY_COUNTER | KEY_AT_LEAST, KEY_AT_MOST | KEYS_THAT_NARROW},
    {CHECK_COUNTER_RANGE, KEY_COUNTER | KEY_AT_MOST, KEYS_THAT_NARROW},
    {CHECK_FACT, KEY_FACT | KEY_AT_LEAST, KEY_AT_MOST},
    {CHECK_FACT, KEY_FACT | KEY_AT_MOST, 0},
};

static bool find_kind(const YamlNode *map, CheckKind *kind, GError **error)
{
    unsigned given = 0;
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned i = 0; check_keys[i].key; i++) {
        if ((KEYS_OF_ALL & 1U << i) || !yaml_find(map, check_keys[i].key))
            continue;
        g_string_append_printf(names, "%s%s", given ? ", " : "", check_keys[i].key);
        given |= 1U << i;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        if ((given & ~forms[i].optional) == forms[i].required) {
            *kind = forms[i].kind;
            return true;
        }
    }
    return yaml_fail(
        map, error,
        "the keys of this check (%s) make no rule. A check has: phase and stack; of "
        "and stack, perhaps with share or or_counted; never, perhaps with of; counter with phase, "
        "share, at_least or at_most; or fact with at_least or at_most",
        given ? names->str : "none");
}

// A misspelt key is the likelier mistake, so it is reported before keys that do not fit together.
static bool read_keys(const YamlNode *map, Check *check, GError **error)
{
    check->or_counted = yaml_find(map, "or_counted") != NULL;
    check->is_brief = yaml_find(map, "brief_phase") != NULL;
    bool two_keys_for_one_field = (yaml_find(map, "stack") && yaml_find(map, "never")) ||
                                  (check->is_brief && yaml_find(map, "phase"));
    return (two_keys_for_one_field || yaml_read_map(map, check_keys, check, error)) &&
           find_kind(map, &check->kind, error);
}

static unsigned inferred_needs(const Check *check)
{
    // A profiler that counts its failures need not mark them too.
    unsigned optional = check->or_counted ? ABILITY_ERROR_FRAMES : 0;
    return (check->stack ? pattern_needs(check->stack) & ~optional : 0) |
           (check->of ? pattern_needs(check->of) : 0) | (check->process.name ? ABILITY_PIDS : 0) |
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
    if (check->kind == CHECK_NEVER)
        check->share = 0;
    check->needs |= inferred_needs(check);
    return g_steal_pointer(&check);
}
