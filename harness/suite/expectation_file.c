#include "harness/suite/expectation_file.h"

#include "harness/suite/check_file.h"
#include "harness/suite/manifest.h"

enum {
    MAX_CHECKS = 1000
};

static bool read_modes(const YamlNode *value, void *field, GError **error)
{
    unsigned *modes = field;
    return yaml_read_bits(value, "mode", mode_names, modes, error) &&
           (*modes || yaml_fail(value, error, "'modes' is empty; leave it out to allow all"));
}

static bool read_cost(const YamlNode *value, void *field, GError **error)
{
    bool churn = g_strcmp0(value->text, "churn") == 0;
    if (!churn && g_strcmp0(value->text, "overhead") != 0)
        return yaml_fail(value, error, "'cost' is either 'churn' or 'overhead'");
    *(CostCase *)field = churn ? COST_CASE_CHURN : COST_CASE_OVERHEAD;
    return true;
}

static const Check *find_check(const GPtrArray *checks, const char *name)
{
    for (guint i = 0; i < checks->len; i++) {
        const Check *check = checks->pdata[i];
        if (g_str_equal(check->name, name))
            return check;
    }
    return NULL;
}

static bool read_checks(const YamlNode *value, void *field, GError **error)
{
    GPtrArray *checks = *(GPtrArray **)field;
    if (value->kind != NODE_LIST || value->children->len == 0 || value->children->len > MAX_CHECKS)
        return yaml_fail(value, error, "'checks' must be a list of 1 to %d checks", MAX_CHECKS);
    for (guint i = 0; i < value->children->len; i++) {
        const YamlNode *map = value->children->pdata[i];
        g_autoptr(Check) check = check_read(map, error);
        if (!check)
            return false;
        if (find_check(checks, check->name))
            return yaml_fail(map, error, "there is a check named '%s' already", check->name);
        g_ptr_array_add(checks, g_steal_pointer(&check));
    }
    return true;
}

static const YamlKey expectation_keys[] = {
    {"title", yaml_read_text, offsetof(Expectation, title)},
    {"sources", yaml_read_texts, offsetof(Expectation, sources)},
    {"cause", yaml_read_text, offsetof(Expectation, cause)},
    {"modes", read_modes, offsetof(Expectation, modes)},
    {"needs", yaml_read_abilities, offsetof(Expectation, needs)},
    {"runtime", manifests_read_runtime, offsetof(Expectation, runtime)},
    {"builds", yaml_read_texts, offsetof(Expectation, builds)},
    {"shows_on", yaml_read_texts, offsetof(Expectation, shows_on)},
    {"racy", yaml_read_flag, offsetof(Expectation, is_racy)},
    {"parallel", yaml_read_flag, offsetof(Expectation, is_parallel)},
    {"default_rate", yaml_read_flag, offsetof(Expectation, default_rate)},
    {"cost", read_cost, offsetof(Expectation, cost)},
    {"checks", read_checks, offsetof(Expectation, checks)},
    {0},
};

Expectation *expectation_from_tree(const YamlNode *root, GError **error)
{
    g_autoptr(Expectation) expectation = expectation_new(root->path);
    if (!yaml_read_map(root, expectation_keys, expectation, error))
        return NULL;
    expectation->is_serial = yaml_find(root, "parallel") && !expectation->is_parallel;
    const YamlNode *builds = yaml_find(root, "builds");
    expectation->builds_line = builds ? builds->line : 0;
    const YamlNode *shows_on = yaml_find(root, "shows_on");
    expectation->shows_on_line = shows_on ? shows_on->line : 0;
    if (expectation->checks->len == 0) {
        yaml_fail(root, error, "the key 'checks' is missing");
        return NULL;
    }
    return g_steal_pointer(&expectation);
}

Expectation *expectation_load(const char *path, GError **error)
{
    g_autoptr(YamlNode) root = yaml_tree_load(path, error);
    return root ? expectation_from_tree(root, error) : NULL;
}
