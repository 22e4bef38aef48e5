#include "harness/baseline/tests/world.h"

#include <string.h>

#define HEAD "revision: 3\nclaims: launch python\n\ncause: "
#define SEEN HEAD "what was\\x0aseen\n"

static const struct {
    const char *id, *version;
} builds[] = {
    {"p/q", "3.11.2"},      {"p/q:3.9", "3.9.18"},   {"p/q:static", "3.11.2"},
    {"p/q:3.13", "3.13.0"}, {"p/q:3.14t", "3.14.7"},
};

static void add_python_case(World *world)
{
    Expectation *expectation = expectation_new("p/q");
    expectation->runtime = runtime_find("python");
    Check *check = check_new();
    check->name = g_strdup("one");
    g_ptr_array_add(expectation->checks, check);
    g_ptr_array_add(world->suite.expectations, expectation);
    for (size_t i = 0; i < G_N_ELEMENTS(builds); i++) {
        Case *entry = g_new(Case, 1);
        *entry = (Case){(char *)builds[i].id, .expectation = expectation,
                        .control = i == 0 ? entry : NULL, .build_control = i > 0 ? entry : NULL};
        g_ptr_array_add(world->suite.cases, entry);
    }
}

// `fates` has a letter for each build: p if it passes, f if it fails, and - if it does not run.
static void run_builds(World *world, const char *baseline, const char *fates)
{
    assert_true(world_load(world, baseline, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(builds); i++) {
        if (fates[i] == '-')
            continue;
        bool fails = fates[i] == 'f';
        world_add(world, builds[i].id, "one", fails ? RESULT_FAIL : RESULT_PASS, fails ? 0 : 1000);
        CaseResult *result = world->run->cases->pdata[world->run->cases->len - 1];
        result->runtime_version = g_strdup(builds[i].version);
        baseline_mark_case(world->baseline, result);
    }
}

static ExitCode exit_code_of(World *world)
{
    for (guint i = 0; i < world->run->cases->len; i++)
        baseline_mark_case(world->baseline, world->run->cases->pdata[i]);
    return exit_code_of_run(world->run);
}

static void a_condition_is_about_the_version_that_ran_the_case(void **state)
{
    static const struct {
        const char *entry, *fates;
        ExitCode code;
    } rows[] = {
        {"p/q one: fail, if python >= 3.13", "pppff", EXIT_PASSED},
        {"p/q one: fail, if python >= 3.13", "pppfp", EXIT_FAILED},
        {"p/q one: fail, if python >= 3.13", "pfpff", EXIT_FAILED},
        {"p/* one: fail, if python < 3.10", "pfppp", EXIT_PASSED},
        {"p/q one: fail", "fpppp", EXIT_PASSED},
        {"p/q one: fail", "fpfpp", EXIT_FAILED},
    };
    add_python_case(*state);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *text = g_strconcat(HEAD "why\n", rows[i].entry, NULL);
        run_builds(*state, text, rows[i].fates);
        if (exit_code_of(*state) != rows[i].code)
            fail_msg("'%s' with %s", rows[i].entry, rows[i].fates);
    }
}

static void an_update_writes_one_entry_where_a_version_divides(void **state)
{
    static const struct {
        const char *before, *fates, *after;
    } rows[] = {
        {"", "pppff", SEEN "  p/q one: fail, if python >= 3.13\n"},
        {"", "fffff", SEEN "  p/q one: fail, if python >= 3\n"},
        {"", "fffpp", SEEN "  p/q one: fail, if python < 3.13\n"},
        {"", "ppppf", SEEN "  p/q:3.14t one: fail\n"},
        {"", "---ff", SEEN "  p/q:3.13 one: fail\n  p/q:3.14t one: fail\n"},
        {"", "ppfff", SEEN "  p/q:static one: fail\n  p/q one: fail, if python >= 3.13\n"},
        {HEAD "why\np/q one: fail, if python >= 3", "fffff",
         HEAD "why\n  p/q one: fail, if python >= 3\n"},
        {HEAD "why\np/q one: fail, if python >= 3", "pppff",
         HEAD "why\n  p/q one: fail, if python >= 3.13\n"},
        {HEAD "why\np/q one: fail, if python >= 3", "ppppp",
         "revision: 3\nclaims: launch python\n"},
    };
    add_python_case(*state);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        run_builds(*state, rows[i].before, rows[i].fates);
        g_autofree char *text = world_update(*state, EXTENT_SOME_CASES);
        assert_string_equal(text, rows[i].after);
        assert_int_equal(exit_code_of(*state), EXIT_PASSED);
    }
}

static void the_default_version_has_the_excuses_of_the_default_build(void **state)
{
    static const struct {
        const char *entries, *fates;
        ExitCode code;
    } rows[] = {
        {"p/q one: fail", "f-f--", EXIT_PASSED},
        {"p/q one: fail", "f-p--", EXIT_PASSED},
        {"p/q one: fail", "ff---", EXIT_FAILED},
        {"p/q:3.9 one: fail", "p-f--", EXIT_FAILED},
        {"p/q one: fail\np/q:static one: fail, up to 10% too few", "f-f--", EXIT_FAILED},
    };
    World *world = *state;
    guint first = world->suite.cases->len;
    add_python_case(world);
    for (guint i = first + 1; i < world->suite.cases->len; i++)
        ((Case *)world->suite.cases->pdata[i])->is_plain_version = true;
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *text = g_strconcat(HEAD "why\n", rows[i].entries, NULL);
        run_builds(world, text, rows[i].fates);
        if (exit_code_of(world) != rows[i].code)
            fail_msg("'%s' with %s", rows[i].entries, rows[i].fates);
    }
}

static void a_build_is_new_to_a_default_run_that_lacked_it(void **state)
{
    World *world = *state;
    for (int is_default_run = 0; is_default_run < 2; is_default_run++) {
        assert_true(world_load(world, "revision: 2\nclaims: launch native", NULL));
        if (is_default_run)
            baseline_expect_default_builds(world->baseline);
        world_add(world, "a/b:clang", "one", RESULT_FAIL, 0);
        assert_int_equal(world_exit_code(world), is_default_run ? EXIT_PASSED : EXIT_FAILED);
    }
}

static void a_fault_of_one_runtimes_control_excuses_no_other_runtime(void **state)
{
    World *world = *state;
    add_python_case(world);
    for (int claims_native = 0; claims_native < 2; claims_native++) {
        assert_true(
            world_load(world, claims_native ? "revision: 3\nclaims: launch native" : "", NULL));
        world_add(world, "p/q", "profile/call-chain", RESULT_FAIL, 500);
        g_autofree char *text = world_update(world, EXTENT_SOME_CASES);
        assert_int_equal(strstr(text, "  p/* profile/call-chain: pass or") != NULL, claims_native);
        assert_int_equal(strstr(text, "  * profile/call-chain: pass or") != NULL, !claims_native);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_condition_is_about_the_version_that_ran_the_case),
        WORLD_TEST(an_update_writes_one_entry_where_a_version_divides),
        WORLD_TEST(the_default_version_has_the_excuses_of_the_default_build),
        WORLD_TEST(a_build_is_new_to_a_default_run_that_lacked_it),
        WORLD_TEST(a_fault_of_one_runtimes_control_excuses_no_other_runtime),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
