#include "harness/model/results_json.h"
#include "harness/report/report.h"
#include "harness/report/tests/made_up.h"

#include <math.h>

// No key has its default value.
static const char every_key[] =
    "{'version': 1, 'flametest_version': '1.0', 'profiler': {'name': 'p', 'version': '2'},"
    " 'machine': {'kernel': 'k', 'architecture': 'a', 'processor': 'c', 'cores': 2,"
    "             'compiler': 'gcc'},"
    " 'started': 'today', 'seconds': 0.7, 'hz': 99, 'jobs': 3, 'seed': '18446744073709551615',"
    " 'shard': 2, 'shards': 4, 'strict': true, 'interrupted': true, 'problems': ['stale'],"
    " 'findings': [], 'unclaimed': ['go/control'], 'failed_fast': true,"
    " 'cases': [{'id': 'a/b', 'result': 'fail', 'title': 't', 'cause': 'c', 'sources': ['s'],"
    "   'message': 'm', 'log': 'l', 'mode': 'attach', 'command': 'again', 'folder': 'f',"
    "   'control_only': true, 'named_by_harness': true, 'repetition': 2, 'rounds': 3, 'seed': 7,"
    "   'control': true, 'bad_expectation': true,"
    "   'seconds': 1.5, 'running_seconds': 1.25, 'cpu_seconds': 0.4, 'samples': 400,"
    "   'wall_seconds': 0.5, 'runtime': 'python', 'runtime_version': '3.11.2',"
    "   'lacks': 'children', 'deferred_to': 'a/c',"
    "   'costs': {'scope': 'own', 'cpu_seconds': 0.1, 'peak_memory_bytes': 4096, 'descriptors': 9,"
    "             'overhead': 0.01, 'taken_seconds': 0.004},"
    "   'counters': {'samples.lost': 0, 'samples.taken': 400}, 'folded': 'a;b 400\\n',"
    "   'checks': [{'name': 'n', 'level': 'should', 'result': 'fail', 'known': true,"
    "     'flaky': true, 'known_reason': 'r', 'observed': 6, 'expected': 199.5, 'rule': 'e',"
    "     'base': 200, 'stalled': 2, 'pool': 'samples-due', 'cause': 'why', 'new': true,"
    "     'lost': false, 'borderline': true, 'started_late': true, 'share': true,"
    "     'allowed': ['pass', 'fail'], 'allowed_too_few': 0.99, 'allowed_too_many': 0,"
    "     'message': 's', 'needs': 'jit-maps', 'on_samples': true, 'functions': ['a', 'b*'],"
    "     'kind': 'phase', 'given': true,"
    "     'near_stacks': [{'frames': ['a', 'b'], 'count': 9, 'parts_at': 1, 'note': 'x'}]}]}]}";

static void nothing_is_lost(void **state G_GNUC_UNUSED)
{
    g_autoptr(RunResult) run = made_up_file(every_key, NULL);
    assert_non_null(run);
    assert_true(run->seed == UINT64_MAX);
    g_autoptr(GString) text = results_json_render(run);
    g_autofree char *quoted = g_strdelimit(g_strdup(every_key), "'", '"');
    json_auto_t *read = json_loads(quoted, 0, NULL), *written = json_loads(text->str, 0, NULL);
    if (!json_equal(read, written))
        fail_msg("it came back as %s", text->str);
    assert_contains("short numbers", text->str, "\"seconds\": 0.7,");
}

static void absent_values_stay_absent(void **state G_GNUC_UNUSED)
{
    g_autoptr(CaseResult) result = case_result_new("a/b");
    g_ptr_array_add(result->checks, check_result_new("n", CHECK_KIND_NUMBER, LEVEL_MUST));
    json_auto_t *json = results_json_from_case(result);
    g_autoptr(CaseResult) back = results_json_to_case(json, "here", NULL);
    const CheckResult *check = back->checks->pdata[0];
    assert_null(back->message);
    assert_null(check->rule);
    assert_true(isnan(check->observed));
}

static void results_without_kinds_get_them(void **state G_GNUC_UNUSED)
{
    g_autoptr(RunResult) run = made_up_file(
        "{'version': 1, 'profiler': {'name': 'p'},"
        " 'findings': [{'name': 'samples-due', 'result': 'pass'},"
        "              {'name': 'profile/call-chain', 'result': 'pass'}],"
        " 'cases': [{'id': 'a/b', 'result': 'pass', 'checks': ["
        "   {'name': 'samples-due', 'result': 'pass'},"
        "   {'name': 'sampled', 'result': 'pass', 'on_samples': true,"
        "    'rule': 'samples that match [a] account for the CPU time of the phase \\u0027a'},"
        "   {'name': 'whole', 'result': 'pass', 'on_samples': true},"
        "   {'name': 'profile/period', 'result': 'pass'},"
        "   {'name': 'profile/not-empty', 'result': 'pass'},"
        "   {'name': 'cost/cpu', 'result': 'pass'},"
        "   {'name': 'profiler-survives', 'result': 'pass'},"
        "   {'name': 'said/so', 'result': 'pass', 'kind': 'phase'}]}]}",
        NULL);
    g_autoptr(GString) kinds = g_string_new(NULL);
    const GPtrArray *lists[] = {run->checks, ((CaseResult *)run->cases->pdata[0])->checks};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (guint j = 0; j < lists[i]->len; j++)
            g_string_append_printf(kinds, "%s ",
                                   check_kind_names[((CheckResult *)lists[i]->pdata[j])->kind]);
    assert_string_equal(kinds->str,
                        "pooled aspect number phase stacks aspect presence cost survival phase ");
}

static void text_is_made_valid(void **state G_GNUC_UNUSED)
{
    g_autoptr(CaseResult) result = case_result_new("a/\xff");
    json_auto_t *json = results_json_from_case(result);
    assert_string_equal(json_string_value(json_object_get(json, "id")), "a/\uFFFD");
}

static void few_keys_and_unknown_keys_are_accepted(void **state G_GNUC_UNUSED)
{
    g_autoptr(RunResult) run =
        made_up_run("'later': [1],", CASE("a/b", "skip", CHECK("skip", ", 'later': {}")));
    const CaseResult *result = run->cases->pdata[0];
    assert_int_equal(run->shards, 1);
    assert_int_equal(result->repetition, 1);
    assert_int_equal(result->result, RESULT_SKIP);
}

#define HEAD "{'version': 1, 'profiler': {'name': 'p'}, "

static void bad_files_are_refused(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *name, *text, *message;
    } rows[] = {
        {"newer", "{'version': 2}", "have version 2, and this flametest reads version 1"},
        {"another file", "[1]", "not the results of a run"},
        {"no profiler", "{'version': 1, 'cases': []}", "results.json: profiler is missing"},
        {"no cases", HEAD "'hz': 1}", "cases is missing"},
        {"misspelt result", HEAD "'cases': [" CASE("a/b", "pass", CHECK("passed", "")) "]}",
         "cases[0].checks[0].result is \"passed\", but should be pass, fail,"},
        {"misspelt level",
         HEAD "'cases': [" CASE("a/b", "pass", CHECK("pass", ", 'level': 'may'")) "]}",
         "should be must or should"},
        {"no id", HEAD "'cases': [{'result': 'pass'}]}", "cases[0].id is missing"},
        {"case of a wrong type", HEAD "'cases': [3]}", "cases[0] is 3, but should be an object"},
        {"negative count", HEAD "'hz': -1, 'cases': []}", "hz is -1"},
        {"number among strings", HEAD "'problems': ['a', 1]}", "should be a list of strings"},
        {"shard past the last", HEAD "'shard': 3, 'shards': 2, 'cases': []}", "no shard 3/2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(RunResult) run = made_up_file(rows[i].text, &error);
        assert_contains(rows[i].name, run ? "accepted" : error->message, rows[i].message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_lost),
        cmocka_unit_test(absent_values_stay_absent),
        cmocka_unit_test(results_without_kinds_get_them),
        cmocka_unit_test(text_is_made_valid),
        cmocka_unit_test(few_keys_and_unknown_keys_are_accepted),
        cmocka_unit_test(bad_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
