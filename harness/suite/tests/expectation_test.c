// Expectations and truths, and through them the YAML tree.
#include "harness/model/expectation.h"
#include "harness/model/truth.h"
#include "harness/suite/expectation_file.h"
#include "harness/suite/truth_file.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

static Expectation *parse(const char *text, GError **error)
{
    g_autoptr(YamlNode) root = yaml_tree_parse("e.yaml", text, error);
    return root ? expectation_from_tree(root, error) : NULL;
}

static void assert_refused(const char *text, const char *says)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Expectation) expectation = parse(text, &error);
    if (expectation || !error || !strstr(error->message, says))
        fail_msg("wanted '%s', got '%s'", says, error ? error->message : "no error");
}

#define CHECK "checks:\n  - name: it\n    "

static void mistakes_name_file_line_and_cause(void **state G_GNUC_UNUSED)
{
    static const char *const rows[][2] = {
        {"", "e.yaml:1: the file is empty"},
        {"- a", "e.yaml:1: expected lines"},
        {"title: x", "'checks' is missing"},
        {"checks: []", "a list of 1 to"},
        {"titel: x", "e.yaml:1: unknown key 'titel'; did you mean 'title'?"},
        {"title: x\ntitle: y", "e.yaml:2: the key 'title' appears twice"},
        {"title: x\n---\ntitle: y", "e.yaml:2: a second YAML document"},
        {"title: \"a\\0b\"", "zero byte"},
        {"modes: [lunch]", "unknown mode 'lunch'; did you mean 'launch'?"},
        {"modes: []", "'modes' is empty"},
        {"checks:\n  - never: [a]", "e.yaml:2: this check has no 'name'"},
        {"checks: [{name: a b}]", "may hold only"},
        {"checks: [{name: workload-survives}]", "every case has"},
        {CHECK "never: [a]\n  - {name: it, never: [b]}", "e.yaml:4: there is a check named 'it'"},
        {CHECK "stak: [a]", "e.yaml:3: unknown key 'stak'; did you mean 'stack'?"},
        {CHECK "stack: [a]", "(stack) make no rule"},
        {CHECK "stack: [a]\n    never: [b]", "(stack, never) make no rule"},
        {CHECK "fact: f\n    at_most: 1\n    process: main", "make no rule"},
        {CHECK "never: a", "e.yaml:3: 'never' must be a list"},
        {CHECK "never: []", "e.yaml:3: a pattern lists from 1"},
        {CHECK "never: [[a], b]", "must be a list"},
        {CHECK "never: [*@libc]", "needs quotes"},
        {CHECK "never: [walk{2}]", "needs quotes"},
        {CHECK "counter: unwind.noinfo", "e.yaml:3: unknown counter 'unwind.noinfo'; did you mean"},
        {CHECK "share: 75", "from 0 to 1"},
        {CHECK "at_most: nan", "must be a number"},
        {CHECK "fact: f\n    at_least: 2\n    at_most: 1", "cannot pass"},
        {CHECK "level: may", "'must' or 'should'"},
        {CHECK "needs: [dwarf]", "unknown ability 'dwarf'"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        assert_refused(rows[i][0], rows[i][1]);
}

static void nesting_and_aliases_have_limits(void **state G_GNUC_UNUSED)
{
    g_autofree char *brackets = g_strnfill(100000, '[');
    assert_refused(brackets, "nested more than 32 deep");
    assert_refused("a: &a [*a]", "has no anchor");

    g_autoptr(GString) wide = g_string_new("k0: &a0 x\n");
    g_autoptr(GString) deep = g_string_new("k0: &a0 x\n");
    for (int i = 1; i < 40; i++) {
        g_string_append_printf(wide, "k%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
        g_string_append_printf(deep, "k%d: &a%d [*a%d]\n", i, i, i - 1);
    }
    assert_refused(wide->str, "aliases spelt out");
    assert_refused(deep->str, "nested more than 32 deep");
}

static void needs_follow_from_the_keys(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *keys;
        unsigned needs;
    } rows[] = {
        {"never: [a, 'b@plt']", 0},
        {"never: &same [a], of: *same, needs: [names]", ABILITY_NAMES},
        {"never: [a], of: ['*@libc*']", ABILITY_MODULES},
        {"never: [['*@kernel'], [<error>]]", ABILITY_KERNEL_FRAMES | ABILITY_ERROR_FRAMES},
        {"never: [a], thread_name: t", ABILITY_THREAD_NAMES},
        {"counter: samples.lost, share: 0, process: main", ABILITY_COUNTERS | ABILITY_PIDS},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *text = g_strdup_printf("checks: [{name: it, %s}]", rows[i].keys);
        g_autoptr(Expectation) expectation = parse(text, NULL);
        assert_int_equal(((Check *)expectation->checks->pdata[0])->needs, rows[i].needs);
        assert_true(expectation_has_check(expectation, CHECK_PROFILER_SURVIVES));
    }
}

#define HEAD "{'version': 1, 'case': 'a/b', 'status': 'ok', "

static void bad_truths_are_refused(void **state G_GNUC_UNUSED)
{
    static const char *const rows[][2] = {
        {HEAD "\n'phases': [", "t.json:2: not valid JSON"},
        {"[]", "t.json: not a workload's truth"},
        {"{'version': 2, 'case': 'a/b', 'status': 'ok'}", "only version 1"},
        {"{'version': 1.5, 'case': 'a/b', 'status': 'ok'}", "version: must be a whole number"},
        {"{'version': 1.0, 'case': 7, 'status': 'ok'}", "case: must be a string"},
        {"{'version': 1.0, 'case': 'a/b', 'status': 'ok', 'seed': '7'}", "seed: must be a whole"},
        {"{'version': 1, 'case': 'a/b', 'status': 'fine'}", "status: must be"},
        {HEAD "'phases': {}}", "phases: must be a list"},
        {HEAD "'phases': [{'name': 'p'}]}", "cpu_ns"},
        {HEAD "'phases': [{'name': 'p', 'cpu_ns': -1}]}", "out of range"},
        {HEAD "'processes': [{'role': 'main', 'pid': 0}]}", "above 0"},
        {HEAD "'facts': {'f': 'many'}}", "must be a number"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *text = g_strdelimit(g_strdup(rows[i][0]), "'", '"');
        g_autoptr(GError) error = NULL;
        g_autoptr(Truth) truth = truth_parse("t.json", text, &error);
        if (truth || !error || !strstr(error->message, rows[i][1]))
            fail_msg("%s: %s", text, error ? error->message : "no error");
    }
}

static void a_truth_keeps_whole_numbers_that_have_a_point(void **state G_GNUC_UNUSED)
{
    char text[] = HEAD "'runtime_version': '3.11.7', 'processes': [{'role': 'main', 'pid': 7.0}],"
                       "'threads': [{'pid': 7.0, 'tid': 8.0, 'cpu_ns': 2e8}]}";
    g_autoptr(Truth) truth = truth_parse("t.json", g_strdelimit(text, "'", '"'), NULL);
    assert_non_null(truth);
    assert_string_equal(truth->runtime_version, "3.11.7");
    assert_int_equal(g_array_index(truth->processes, TruthProcess, 0).pid, 7);
    assert_int_equal(g_array_index(truth->threads, TruthThread, 0).tid, 8);
    assert_int_equal(g_array_index(truth->threads, TruthThread, 0).cpu_ns, 200000000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_name_file_line_and_cause),
        cmocka_unit_test(nesting_and_aliases_have_limits),
        cmocka_unit_test(needs_follow_from_the_keys),
        cmocka_unit_test(bad_truths_are_refused),
        cmocka_unit_test(a_truth_keeps_whole_numbers_that_have_a_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
