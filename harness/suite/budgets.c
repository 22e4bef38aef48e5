#include "harness/suite/budgets.h"

#include <math.h>
#include <string.h>

// The words are in lower case, with a space on either side of each. "" is no unit.
typedef struct {
    const char *words;
    double fixed, share;
} Unit;

static const Unit time_units[] = {
    {" ns ", 1e-9, 0},
    {" us µs μs usec microsecond microseconds ", 1e-6, 0},
    {" ms msec millisecond milliseconds ", 1e-3, 0},
    {" s sec secs second seconds ", 1, 0},
    {" min minute minutes ", 60, 0},
    {" % percent ", 0, 0.01},
    {0},
};

// A letter alone is binary, as for Docker, systemd and Java.
static const Unit size_units[] = {
    {" b byte bytes ", 1, 0},  {" k ki kib ", 0x1p10, 0},
    {" m mi mib ", 0x1p20, 0}, {" g gi gib ", 0x1p30, 0},
    {" kb ", 1e3, 0},          {" mb ", 1e6, 0},
    {" gb ", 1e9, 0},          {0},
};

static const Unit count_units[] = {{"  ", 1, 0}, {0}};

// Commas or underscores may part the thousands.
static bool add_term(CostBudget *budget, const char *term, const Unit *units)
{
    g_autoptr(GRegex) form =
        g_regex_new("^\\s*(\\d{1,3}(?:[,_]\\d{3})+|\\d*)(\\.\\d+)?\\s*(\\S*)\\s*$", 0, 0, NULL);
    g_auto(GStrv) parts = g_regex_split(form, term, 0);
    if (g_strv_length(parts) < 4 || (!*parts[1] && !*parts[2]))
        return false;
    g_autoptr(GString) digits = g_string_append(g_string_new(parts[1]), parts[2]);
    g_string_replace(digits, ",", "", 0);
    g_string_replace(digits, "_", "", 0);
    double amount = g_ascii_strtod(digits->str, NULL);
    g_autofree char *lower = g_ascii_strdown(parts[3], -1);
    g_autofree char *word = g_strdup_printf(" %s ", lower);
    for (const Unit *unit = units; unit->words; unit++) {
        if (strstr(unit->words, word)) {
            budget->fixed += amount * unit->fixed;
            budget->share += amount * unit->share;
            return isfinite(amount);
        }
    }
    return amount == 0 && !*lower;
}

static bool read_budget(const YamlNode *value, CostBudget *budget, const Unit *units,
                        const char *wanted, GError **error)
{
    if (value->kind != NODE_TEXT || !*value->text)
        return yaml_fail(value, error, "the budget '%s' takes %s", value->key, wanted);
    g_auto(GStrv) terms = g_strsplit(value->text, "+", 0);
    for (char **term = terms; *term; term++)
        if (!add_term(budget, *term, units))
            return yaml_fail(value, error, "the budget '%s' takes %s, not '%s'", value->key, wanted,
                             value->text);
    budget->given = true;
    return true;
}

static bool read_time(const YamlNode *value, void *field, GError **error)
{
    return read_budget(value, field, time_units,
                       "a time, a share of the workload's CPU time or their sum, as in 500 ms, "
                       "20% or 2 s + 50%",
                       error);
}

static bool read_time_a_sample(const YamlNode *value, void *field, GError **error)
{
    return read_budget(value, field, time_units,
                       "a share of the workload's time, a time for each sample or their sum, as "
                       "in 5%, 50 us or 1% + 50 us",
                       error);
}

static bool read_size(const YamlNode *value, void *field, GError **error)
{
    return read_budget(value, field, size_units,
                       "a size with its unit, as in 16 KiB, 200 MB or 1.5G", error);
}

static bool read_count(const YamlNode *value, void *field, GError **error)
{
    return read_budget(value, field, count_units, "a number with no unit, as in 1024 or 0.1",
                       error);
}

static const YamlKey keys[] = {
    {"cpu", read_time, COST_CPU * sizeof(CostBudget)},
    {"memory", read_size, COST_MEMORY * sizeof(CostBudget)},
    {"descriptors", read_count, COST_DESCRIPTORS * sizeof(CostBudget)},
    {"overhead", read_time_a_sample, COST_OVERHEAD * sizeof(CostBudget)},
    {"steady_cpu", read_time_a_sample, COST_STEADY_CPU * sizeof(CostBudget)},
    {"memory_growth", read_size, COST_MEMORY_GROWTH * sizeof(CostBudget)},
    {"descriptor_growth", read_count, COST_DESCRIPTOR_GROWTH * sizeof(CostBudget)},
    {0},
};

bool budgets_read(const YamlNode *value, void *field, GError **error)
{
    if (value->kind != NODE_MAP)
        return yaml_fail(value, error,
                         "budgets takes a map, as in {memory: 200 MB, overhead: 5%%}");
    return yaml_read_map(value, keys, field, error);
}

bool budgets_can_be_measured(const CostBudget *budgets, unsigned cost_cases, GError **error)
{
    for (const YamlKey *key = keys; key->key; key++) {
        Cost cost = key->offset / sizeof(CostBudget);
        CostCase needed = cost >= COST_MEMORY_GROWTH ? COST_CASE_CHURN : COST_CASE_OVERHEAD;
        if (budgets[cost].given && cost >= COST_OVERHEAD && !(cost_cases & 1U << needed))
            return error_input(error,
                               "the budget '%s' cannot be measured: no case of its `runtimes` "
                               "does that. Remove the budget",
                               key->key);
    }
    return true;
}
