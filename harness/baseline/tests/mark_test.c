#include "harness/baseline/tests/world.h"

#include <string.h>

#define NOW "revision: 3\nclaims: native launch lines\ncause: why\n"
#define PASS RESULT_PASS
#define FAIL RESULT_FAIL

typedef struct {
    const char *baseline, *id, *check;
    Result result;
    float observed;
    ExitCode code;
} Row;

static void check_rows(World *world, const Row *rows, size_t count)
{
    for (const Row *row = rows; row < rows + count; row++) {
        g_autoptr(GError) error = NULL;
        if (!world_load(world, row->baseline, &error))
            fail_msg("%s", error->message);
        baseline_set_fact(world->baseline, "processor", "AMD EPYC 7B13 sse avx2");
        baseline_set_fact(world->baseline, "kernel", "6.1.0-28-amd64");
        world_add(world, CONTROL, "workload-survives", PASS, NAN);
        world_add(world, row->id, row->check, row->result, row->observed);
        if (world_exit_code(world) != row->code)
            fail_msg("%s %s is %s at %g, and should give %d against:\n%s", row->id, row->check,
                     result_name(row->result), row->observed, row->code, row->baseline);
    }
}

static void an_entry_allows_its_results_within_its_bound(void **state)
{
    static const Row rows[] = {
        {NOW "a/b one: fail", "a/b", "one", FAIL, 0, 0},
        {NOW "a/b one: fail", "a/b", "one", PASS, 1000, 1},
        {NOW "a/b one: fail", "a/b", "one", RESULT_INCONCLUSIVE, 800, 3},
        {NOW "a/b one: fail", "a/b", "two", FAIL, 0, 1},
        {NOW "a/b one: fail", "a/b:clang", "one", FAIL, 0, 1},
        {NOW "a/b:clang one: fail  # as typed", "a/b:clang", "one", FAIL, 0, 0},
        {NOW "a/b one: Pass or Fail", "a/b", "one", PASS, 1000, 0},
        {NOW "a/b one: pass or fail", "a/b", "one", RESULT_INCONCLUSIVE, 800, 0},
        {NOW "a/b one: pass or fail", "a/b", "one", RESULT_BROKEN, NAN, 3},
        {NOW "a/b one: fail, up to 30% too few", "a/b", "one", FAIL, 690, 0},
        {NOW "a/b one: fail, up to 30% too few", "a/b", "one", FAIL, 300, 1},
        {NOW "a/b one: fail, up to 30% too few", "a/b", "one", FAIL, 1600, 1},
        {NOW "a/b one: fail, up to 30% too few", "a/b", "one", FAIL, NAN, 1},
        {NOW "a/b one: fail, up to 70 % off", "a/b", "one", FAIL, 1600, 0},
        {NOW "a/b one: pass or fail, up to 5% too few", "a/b", "one", RESULT_INCONCLUSIVE, 800, 3},
    };
    check_rows(*state, rows, G_N_ELEMENTS(rows));
}

static void a_glob_covers_samples_but_no_crash_or_cost(void **state)
{
    static const Row rows[] = {
        {NOW "a/b *: pass or fail", "a/b", "two", FAIL, 0, 0},
        {NOW "a/b *: pass or fail", "a/b", "profile/call-chain", FAIL, 500, 0},
        {NOW "a/b *: pass or fail", "a/b", "workload-survives", FAIL, NAN, 1},
        {NOW "a/b *: pass or fail", "a/b", "cost/memory", FAIL, NAN, 1},
        {NOW "a/b *: pass or fail", "a/later", "one", FAIL, 0, 1},
        {NOW "a/b *: pass or fail\na/b one: fail, up to 25% too few", "a/b", "one", FAIL, 300, 1},
        {NOW "a/b *: pass or fail\na/b one: fail", "a/b", "one", PASS, 1000, 1},
        {NOW "* profile/call-chain: pass or fail, up to 5% too many", "a/b", "profile/call-chain",
         FAIL, 55, 0},
        {NOW "* profile/call-chain: pass or fail, up to 5% too many", "a/b", "profile/call-chain",
         FAIL, 150, 1},
    };
    check_rows(*state, rows, G_N_ELEMENTS(rows));
}

static void a_condition_says_where_an_entry_holds(void **state)
{
    static const Row rows[] = {
        {NOW "a/b one: fail, if processor is amd", "a/b", "one", FAIL, 0, 0},
        {NOW "a/b one: fail, if processor is not AMD", "a/b", "one", FAIL, 0, 1},
        {NOW "a/b one: fail, if processor is Intel", "a/b", "one", PASS, 1000, 0},
        {NOW "a/b one: fail, if processor has avx", "a/b", "one", FAIL, 0, 1},
        {NOW "a/b one: fail, if kernel < 6.12 and kernel >= 6.1", "a/b", "one", FAIL, 0, 0},
        {NOW "a/b one: fail, if kernel<6.1", "a/b", "one", FAIL, 0, 1},
        {NOW "a/b one: fail, if kernel is 6.1", "a/b", "one", FAIL, 0, 0},
        {NOW "a/b one: fail, if python < 4", "a/b", "one", FAIL, 0, 1},
    };
    check_rows(*state, rows, G_N_ELEMENTS(rows));
}

static void only_a_check_that_did_not_exist_is_new(void **state)
{
    static const Row rows[] = {
        {"revision: 2", "a/b", "two", FAIL, 0, 0},
        {"revision: 2", "a/b:clang", "two", RESULT_INCONCLUSIVE, 800, 0},
        {"revision: 2", "a/b", "one", FAIL, 0, 1},
        {"revision: 2", "a/later", "one", FAIL, 0, 1},
        {"revision: 1", "a/later", "one", FAIL, 0, 0},
        {"revision: 1", "a/later", "profiler-survives", FAIL, NAN, 1},
        {"revision: 2", "a/b", CHECK_NOT_EMPTY, FAIL, NAN, 1},
        {"revision: 1", "a/later", "one", RESULT_BROKEN, NAN, 3},
        {"cause: why\na/b lined: fail", "a/b", "two", FAIL, 0, 1},
        {"", "a/later", "one", FAIL, 0, 1},
    };
    check_rows(*state, rows, G_N_ELEMENTS(rows));
}

static void what_was_claimed_must_still_be_judged(void **state)
{
    static const Row rows[] = {
        {NOW, "a/b", "lined", RESULT_UNSUPPORTED, NAN, 1},
        {"claims: native launch", "a/b", "lined", RESULT_UNSUPPORTED, NAN, 0},
        {NOW, "a/b", "one", RESULT_SKIP, NAN, 1},
        {NOW "a/b: skip", "a/b", "one", RESULT_SKIP, NAN, 0},
        {NOW "*: skip", "a/b:clang", "one", RESULT_SKIP, NAN, 0},
        {NOW "a/b:clang: skip", "a/b:clang", "one", PASS, 1000, 0},
        {NOW "a/b: skip", "a/b", "one", FAIL, 0, 1},
        {"claims: native python launch", "a/b", "one", PASS, 1000, 1},
    };
    check_rows(*state, rows, G_N_ELEMENTS(rows));
}

#define RECORDS "\n# --update-baseline writes the lines below.\npassed " CONTROL ": one lined\n"

static void an_old_file_excuses_what_it_saw(void **state)
{
    static const Row rows[] = {
        {"\xef\xbb\xbf# note\r\n\r\na/b one: see: #1 \r\n", "a/b", "one", FAIL, 0, 0},
        {"a/b one: why", "a/later", "one", FAIL, 0, 0},
        {"a/b one: why", "a/b", "one", PASS, 1000, 1},
        {"a/b one [flaky]: why", "a/b", "one", PASS, 1000, 0},
        {"a/b one: flaky: why", "a/b", "one", PASS, 1000, 0},
        {"a/b retired: why", "a/b", "one", PASS, 1000, 0},
        {RECORDS, "a/later", "one", FAIL, 0, 1},
        {RECORDS, "a/b", "two", FAIL, 0, 0},
        {RECORDS, "a/b", "lined", RESULT_UNSUPPORTED, NAN, 1},
        {RECORDS "unjudged a/b: one lined\n", "a/b", "one", RESULT_SKIP, NAN, 0},
        {RECORDS "passed a/c: one\n", "a/b", "one", PASS, 1000, 1},
        {CONTROL " one flaky: it loses some" RECORDS, CONTROL, "one", FAIL, 300, 1},
        {"a/b one flaky: 160 matching samples where 200 were due", "a/b", "one", FAIL, 750, 0},
        {"a/b one flaky: 160 matching samples where 200 were due", "a/b", "one", FAIL, 300, 1},
        {"run profile/call-chain flaky: why" RECORDS, "a/b", "profile/call-chain", FAIL, 120, 0},
        {"run profile/call-chain flaky: why" RECORDS, "a/b", "profile/call-chain", FAIL, 900, 1},
    };
    check_rows(*state, rows, G_N_ELEMENTS(rows));
}

static void a_bad_line_is_refused_with_its_number(void **state)
{
    static const char *const rows[][2] = {
        {NOW "a/b one: it is slow", "known:4: 'it is slow' is no result"},
        {NOW "a/b one: broken", "known:4: a broken case"},
        {NOW "a/b one: pass", "known:4: a baseline lists only departures"},
        {NOW "a/b: fail", "known:4: name a check"},
        {NOW "a/b one fail", "known:4: expected"},
        {NOW "a/b one: fail, 20%", "known:4: '20%' is none of"},
        {NOW "a/b one: fail, if kernle < 6", "'kernel'"},
        {NOW "a/b one: fail, if processor is AMD or Intel", "write an entry for each"},
        {NOW "a/b one: fail, if kernel = 6", "known:4: 'kernel = 6' is no condition"},
        {NOW "a/b one: fail\na/b one: skip", "known:5: a/b one is listed twice"},
        {"revision: 3\na/b one: fail", "known:2: an entry needs its reason"},
        {"cause:\n", "known:1: say after"},
        {"revision: 4", "known:1: this baseline is of revision 4"},
        {"revision: new", "known:1: a revision is"},
        {"claims: lnies", "'lines'"},
        {"a/b one: why\na/b one flaky: why", "known:2: a/b one is listed twice"},
        {"a/b one:", "known:1: an entry needs its reason"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GError) error = NULL;
        if (world_load(*state, rows[i][0], &error) || !strstr(error->message, rows[i][1]))
            fail_msg("%s\ngives: %s", rows[i][0], error ? error->message : "no error");
    }
}

static void a_line_about_nothing_is_a_problem(void **state)
{
    World *world = *state;
    assert_true(world_load(world, NOW "a/b on: fail\na/latr one: fail\nb/* one: fail", NULL));
    world_add(world, "a/b", "one", PASS, 1000);
    assert_int_equal(world_exit_code(world), EXIT_FAILED);
    static const char *const wanted[] = {
        "known:4: there is no check on in a/b; did you mean 'one'?",
        "known:5: there is no case a/latr; did you mean 'a/later'?", "known:6: no case"};
    assert_int_equal(world->run->problems->len, G_N_ELEMENTS(wanted));
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++)
        assert_non_null(strstr(world->run->problems->pdata[i], wanted[i]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(an_entry_allows_its_results_within_its_bound),
        WORLD_TEST(a_glob_covers_samples_but_no_crash_or_cost),
        WORLD_TEST(a_condition_says_where_an_entry_holds),
        WORLD_TEST(only_a_check_that_did_not_exist_is_new),
        WORLD_TEST(what_was_claimed_must_still_be_judged),
        WORLD_TEST(an_old_file_excuses_what_it_saw),
        WORLD_TEST(a_bad_line_is_refused_with_its_number),
        WORLD_TEST(a_line_about_nothing_is_a_problem),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
