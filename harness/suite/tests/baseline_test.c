#include "harness/model/exit_code.h"
#include "harness/suite/baseline.h"

#include <setjmp.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

// Each test's state is the path of a file of its own.
static int make_file(void **state)
{
    return close(g_file_open_tmp("baseline-XXXXXX", (char **)state, NULL));
}

static int remove_file(void **state)
{
    unlink(*state);
    g_free(*state);
    return 0;
}

static CheckOrigin origin_by_name(const char *case_id G_GNUC_UNUSED, const char *check,
                                  void *context G_GNUC_UNUSED)
{
    if (g_str_equal(check, "gone"))
        return ORIGIN_NONE;
    if (g_str_equal(check, "retired"))
        return ORIGIN_RETIRED;
    return strstr(check, "recent") ? ORIGIN_RECENT : ORIGIN_SETTLED;
}

static const Origins origins = {origin_by_name, NULL};

static Baseline *load(const char *path, const char *text, GError **error)
{
    assert_true(g_file_set_contents(path, text, -1, NULL));
    return baseline_load(path, false, origins, error);
}

static CaseResult *add_case(RunResult *run, const char *id, const char *name, Result result)
{
    CaseResult *added = case_result_new(id);
    CheckResult *check = check_result_new(name, LEVEL_SHOULD);
    check->result = result;
    check->message = g_strdup("what was\nseen");
    g_ptr_array_add(added->checks, check);
    g_ptr_array_add(run->cases, added);
    return added;
}

static void an_entry_covers_one_check_of_one_build(void **state)
{
    static const struct {
        const char *id, *check, *reason;
        bool flaky;
    } rows[] = {
        {"a/b", "one", "see: issue #1", false}, {"a/b:clang", "one", NULL, false},
        {"a/b:clang", "two", "a race", true},   {"a/b", "two", NULL, false},
        {"a/c", "flaky", "a name", false},
    };
    g_autoptr(Baseline) baseline = load(*state,
                                        "\xef\xbb\xbf# note\r\n\r\na/b one: see: issue #1 \r\n"
                                        "  a/b:clang\ttwo flaky: a race\r\na/c flaky: a name",
                                        NULL);
    g_autoptr(RunResult) run = run_result_new();
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        CaseResult *result = add_case(run, rows[i].id, rows[i].check, RESULT_FAIL);
        baseline_apply(baseline, result);
        const CheckResult *check = result->checks->pdata[0];
        assert_int_equal(check->known, rows[i].reason != NULL);
        assert_int_equal(check->flaky, rows[i].flaky);
        assert_int_equal(g_strcmp0(check->known_reason, rows[i].reason), 0);
    }
}

static void only_a_library_may_lose_a_verdict_on_its_cost(void **state)
{
    g_autoptr(Baseline) baseline = load(*state, "passed a/b: cost/descriptors\n", NULL);
    g_autoptr(RunResult) run = run_result_new();
    for (int is_library = 0; is_library < 2; is_library++) {
        CaseResult *result = add_case(run, "a/b", "cost/descriptors", RESULT_UNSUPPORTED);
        result->costs.scope = g_strdup(is_library ? COST_SCOPE_LIBRARY : COST_SCOPE_OWN);
        baseline_apply(baseline, result);
        assert_int_equal(((const CheckResult *)result->checks->pdata[0])->is_lost, !is_library);
    }
}

static void bad_lines_are_refused(void **state)
{
    static const char *const rows[][2] = {
        {"# fine\na/b one", ":2: expected 'CASE CHECK: reason'"},
        {"a/b: a reason: but no check", ":1: expected"},
        {"a/b one racy: why", ":1: expected"},
        {"a/b one:  ", ":1: a/b one needs a reason"},
        {"a/* one: why", ":1: a baseline has no wildcards"},
        {"a/b one: x\na/b one flaky: y", ":2: a/b one is listed twice"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Baseline) baseline = load(*state, rows[i][0], &error);
        if (baseline || !error || !strstr(error->message, rows[i][1]))
            fail_msg("%s: %s", rows[i][0], error ? error->message : "no error");
    }
}

static void an_update_changes_only_what_the_run_shows(void **state)
{
    g_autoptr(Baseline) baseline = load(*state,
                                        "# Why\n\n"
                                        "a/b  still: my reason\n"
                                        "a/b fixed: was a bug\n"
                                        "a/b racy: my other reason\n"
                                        "a/b lucky flaky: rare\n"
                                        "a/b unsure: stays\n"
                                        "a/b gone: renamed\n"
                                        "not/run check: stays too",
                                        NULL);
    static const struct {
        const char *check;
        Result result;
    } results[] = {
        {"still", RESULT_FAIL}, {"fixed", RESULT_PASS},    {"racy", RESULT_PASS},
        {"racy", RESULT_FAIL},  {"lucky", RESULT_PASS},    {"unsure", RESULT_INCONCLUSIVE},
        {"new", RESULT_FAIL},   {"new-racy", RESULT_FAIL}, {"new-racy", RESULT_PASS},
        {"fine", RESULT_PASS},  {"skipped", RESULT_SKIP},
    };
    g_autoptr(RunResult) run = run_result_new();
    for (size_t i = 0; i < G_N_ELEMENTS(results); i++)
        add_case(run, "a/b", results[i].check, results[i].result);
    baseline_find_stale(baseline, run->problems);
    assert_int_equal(run->problems->len, 1);
    assert_non_null(strstr(run->problems->pdata[0], ":8: there is no check gone"));

    baseline_update(baseline, run->cases);
    g_autofree char *summary = baseline_save(baseline, NULL);
    assert_true(g_str_has_suffix(summary, ": 2 added, 2 removed, 1 marked flaky"));
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(*state, &text, NULL, NULL));
    assert_string_equal(text, "# Why\n\n"
                              "a/b  still: my reason\n"
                              "a/b racy flaky: my other reason\n"
                              "a/b lucky flaky: rare\n"
                              "a/b unsure: stays\n"
                              "not/run check: stays too\n"
                              "a/b new: what was\\x0aseen\n"
                              "a/b new-racy flaky: what was\\x0aseen\n\n"
                              "# --update-baseline writes the lines below.\n"
                              "passed a/b: fine fixed\n"
                              "unjudged a/b: skipped\n");
    CaseResult *again = add_case(run, "a/b", "new", RESULT_FAIL);
    baseline_apply(baseline, again);
    assert_true(((CheckResult *)again->checks->pdata[0])->known);
}

static void only_news_fails_a_run(void **state)
{
    static const struct {
        const char *id, *check;
        Result result;
        bool fails_run;
    } rows[] = {
        {"a/b", "good", RESULT_PASS, false},
        {"a/b", "good", RESULT_UNSUPPORTED, true},
        {"a/b", "good", RESULT_SKIP, true},
        {"a/b:clang", "good", RESULT_UNSUPPORTED, true},
        {"a/b", "profile/recent", RESULT_SKIP, false},
        {"a/b", "profile/recent", RESULT_UNSUPPORTED, true},
        {"a/b", "profile/recent", RESULT_FAIL, true},
        {"a/b", "recent-unjudged", RESULT_UNSUPPORTED, false},
        {"a/b", "recent-unjudged", RESULT_FAIL, true},
        {"a/b", "recent", RESULT_FAIL, false},
        {"a/b", "recent-listed", RESULT_PASS, true},
        {"a/b", "profile/everywhere", RESULT_FAIL, false},
        {"a/b", "profile/everywhere", RESULT_PASS, false},
        {"old/case", "settled", RESULT_FAIL, true},
        {"old/case", "recent", RESULT_FAIL, false},
        {"old/case", "recent-listed", RESULT_PASS, false},
    };
    g_autoptr(Baseline) baseline = load(*state,
                                        "a/b recent-listed: why\nold/case recent-listed: why\n"
                                        "old/case retired: why\nrun profile/everywhere: why\n"
                                        "passed a/b: good  profile/recent\r\n"
                                        "passed a/b:clang: good\nunjudged a/b: recent-unjudged",
                                        NULL);
    g_autoptr(RunResult) run = run_result_new();
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        CaseResult *result = add_case(run, rows[i].id, rows[i].check, rows[i].result);
        baseline_apply(baseline, result);
        if (exit_code_is_failed_by(result->checks->pdata[0], true) != rows[i].fails_run)
            fail_msg("%s %s as %s", rows[i].id, rows[i].check, result_name(rows[i].result));
    }
    baseline_find_stale(baseline, run->problems);
    assert_int_equal(run->problems->len, 0);
}

// A case in which `failure` failed, and the check "good" was skipped.
static CaseResult *add_skip_beside(RunResult *run, const char *failure)
{
    CaseResult *result = add_case(run, "a/b", "good", RESULT_SKIP);
    CheckResult *failed = check_result_new(failure, LEVEL_MUST);
    result->result = failed->result = RESULT_FAIL;
    g_ptr_array_add(result->checks, failed);
    return result;
}

static void only_a_crash_or_a_hang_excuses_a_skip(void **state)
{
    g_autoptr(Baseline) baseline =
        load(*state, "a/b phase: why\na/b workload-survives flaky: why\npassed a/b: good\n", NULL);
    g_autoptr(RunResult) run = run_result_new();
    CaseResult *crashed = add_skip_beside(run, "workload-survives");
    baseline_update(baseline, run->cases);
    CaseResult *starved = add_skip_beside(run, "phase");
    baseline_apply(baseline, crashed);
    baseline_apply(baseline, starved);
    assert_false(exit_code_is_failed_by(crashed->checks->pdata[0], true));
    assert_true(exit_code_is_failed_by(starved->checks->pdata[0], true));

    baseline_update(baseline, run->cases);
    baseline_apply(baseline, starved);
    assert_false(exit_code_is_failed_by(starved->checks->pdata[0], true));
}

static void a_count_near_an_edge_is_listed_as_flaky(void **state)
{
    g_autoptr(Baseline) baseline = load(*state, "passed a/b: near\npassed not/run: kept\n", NULL);
    g_autoptr(RunResult) run = run_result_new();
    for (int i = 0; i < 3; i++) {
        CheckResult *near = add_case(run, "a/b", "near", RESULT_PASS)->checks->pdata[0];
        CheckResult *once = add_case(run, "a/b", "once", RESULT_PASS)->checks->pdata[0];
        near->is_borderline = i > 0;
        once->is_borderline = i == 0;
    }
    baseline_update(baseline, run->cases);
    g_free(baseline_save(baseline, NULL));
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(*state, &text, NULL, NULL));
    assert_true(g_str_has_prefix(text, "a/b near flaky: "));
    assert_true(g_str_has_suffix(text, "\npassed a/b: once\npassed not/run: kept\n"));
}

static void a_fault_of_every_profile_is_listed_once(void **state)
{
    g_autoptr(Baseline) baseline = load(*state, "", NULL);
    g_autoptr(RunResult) run = run_result_new();
    add_case(run, "a/b", "profile/times", RESULT_FAIL);
    add_case(run, "a/c", "profile/period", RESULT_FAIL);
    add_case(run, "a/d", "profile/mappings", RESULT_FAIL);
    add_case(run, "basics/one-thread", "profile/times", RESULT_FAIL);
    add_case(run, "run", "profile/period", RESULT_FAIL);
    baseline_update(baseline, run->cases);
    g_free(baseline_save(baseline, NULL));
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(*state, &text, NULL, NULL));
    assert_non_null(strstr(text, "basics/one-thread profile/times: "));
    assert_non_null(strstr(text, "run profile/period: "));
    assert_non_null(strstr(text, "a/d profile/mappings: "));
    assert_null(strstr(text, "a/b profile/times"));
    assert_null(strstr(text, "a/c profile/period"));
}

static void only_an_update_may_start_from_no_file(void **state)
{
    unlink(*state);
    g_autoptr(Baseline) needed = baseline_load(*state, false, origins, NULL);
    g_autoptr(Baseline) optional = baseline_load(*state, true, origins, NULL);
    assert_null(needed);
    assert_non_null(optional);
}

int main(void)
{
#define WITH_A_FILE(test) cmocka_unit_test_setup_teardown(test, make_file, remove_file)
    const struct CMUnitTest tests[] = {
        WITH_A_FILE(an_entry_covers_one_check_of_one_build),
        WITH_A_FILE(only_a_library_may_lose_a_verdict_on_its_cost),
        WITH_A_FILE(bad_lines_are_refused),
        WITH_A_FILE(an_update_changes_only_what_the_run_shows),
        WITH_A_FILE(only_news_fails_a_run),
        WITH_A_FILE(only_a_crash_or_a_hang_excuses_a_skip),
        WITH_A_FILE(a_count_near_an_edge_is_listed_as_flaky),
        WITH_A_FILE(a_fault_of_every_profile_is_listed_once),
        WITH_A_FILE(only_an_update_may_start_from_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
