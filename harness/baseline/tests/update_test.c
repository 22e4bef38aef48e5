#include "harness/baseline/tests/world.h"

#include <string.h>

#define HEAD "revision: 3\nclaims: launch native\n"
#define SEEN "\ncause: what was\\x0aseen\n"
#define PASS RESULT_PASS
#define FAIL RESULT_FAIL

static World *start(void **state, const char *text)
{
    assert_true(world_load(*state, text, NULL));
    return *state;
}

// Whatever it wrote, the run that it learnt from must hold against it.
static void assert_update_gives(World *world, Extent extent, const char *wanted)
{
    g_autofree char *text = world_update(world, extent);
    assert_string_equal(text, wanted);
    assert_int_equal(world_exit_code(world), EXIT_PASSED);
}

static void add_passes(World *world, const char *id, const char *check, unsigned runs)
{
    for (unsigned i = 0; i < runs; i++)
        world_add(world, id, check, PASS, strchr(check, '/') ? 0 : 1000);
}

static void it_lists_only_departures_each_with_a_bound(void **state)
{
    World *world = start(state, "");
    add_passes(world, CONTROL, "one", 1);
    world_add(world, "a/b", "one", FAIL, 600);
    world_add_check(world, "two", FAIL, 0);
    world_add_check(world, "lined", RESULT_UNSUPPORTED, NAN);
    world_add(world, "a/later", "one", RESULT_SKIP, NAN);
    assert_update_gives(world, EXTENT_ALL_CASES,
                        HEAD SEEN "  a/b one: fail, up to 55% too few\n  a/b two: fail\n"
                                  "\ncause: no such tool\n  a/later: skip\n");
}

static void a_count_near_an_edge_may_end_either_way(void **state)
{
    World *world = start(state, "");
    world_add(world, "a/b", "one", RESULT_INCONCLUSIVE, 820)->is_borderline = true;
    assert_update_gives(world, EXTENT_SOME_CASES,
                        HEAD SEEN "  a/b one: pass or fail, up to 30% too few\n");
}

static void a_race_that_hits_two_checks_is_listed_once(void **state)
{
    World *world =
        start(state, HEAD "\ncause: a race\n  a/b one: pass or fail, up to 60% too few\n");
    world_add(world, "a/b", "one", PASS, 1000);
    world_add_check(world, "two", FAIL, 650);
    world_add(world, "a/b", "one", PASS, 1000);
    world_add_check(world, "two", PASS, 1000);
    assert_update_gives(world, EXTENT_SOME_CASES,
                        HEAD "\ncause: a race\n  a/b *: pass or fail, up to 60% too few\n");
}

static void a_race_keeps_room_for_the_worst_check_that_it_hit(void **state)
{
    World *world = start(state, "");
    world_add(world, "a/b", "one", FAIL, 0);
    world_add_check(world, "two", PASS, 1000);
    world_add(world, "a/b", "one", PASS, 1000);
    world_add_check(world, "two", FAIL, 700);
    assert_update_gives(world, EXTENT_SOME_CASES,
                        HEAD SEEN "  a/b *: pass or fail, up to 100% too few\n");
}

static void a_huge_excess_is_bounded_and_can_be_read_again(void **state)
{
    World *world = start(state, "");
    world_add(world, "a/b", "one", FAIL, 1e9);
    world_add_check(world, "two", FAIL, 1750);
    g_autofree char *text = world_update(world, EXTENT_SOME_CASES);
    assert_non_null(strstr(text, "a/b two: fail, up to 100% too many"));
    world_add(start(state, text), "a/b", "one", FAIL, 1e10);
    assert_int_equal(world_exit_code(world), EXIT_FAILED);
}

static void a_stall_of_the_machine_widens_no_bound(void **state)
{
    static const char listed[] = HEAD "\ncause: why\n  a/b one: fail, up to 40% too few\n";
    World *world = start(state, listed);
    world_add(world, "a/b", "one", FAIL, 700);
    world_add(world, "a/b", "one", RESULT_INCONCLUSIVE, 200);
    g_autofree char *text = world_update(world, EXTENT_SOME_CASES);
    assert_string_equal(text, listed);
}

static void what_is_kept_for_other_cases_lets_this_one_pass(void **state)
{
    World *world = start(state, "claims: native python\ncause: one\ncause: two\na/* one: fail");
    add_passes(world, "a/b", "one", 1);
    assert_update_gives(world, EXTENT_ONE_SHARD,
                        HEAD "\ncause: one\ncause: two\n  a/* one: pass or fail\n");
}

static void a_flaky_entry_goes_after_enough_clean_runs(void **state)
{
    static const char listed[] = HEAD "\ncause: a race\n  a/b one: pass or fail\n"
                                      "\ncause: another\n  a/later *: pass or fail\n";
    static const char rare[] = HEAD "\ncause: a race\n  a/b one: pass or fail, 1 run in 10\n";
    static const struct {
        const char *before;
        unsigned runs;
        const char *after;
    } rows[] = {{listed, 19, listed}, {listed, 20, HEAD}, {rare, 29, rare}, {rare, 30, HEAD}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        World *world = start(state, rows[i].before);
        add_passes(world, "a/b", "one", rows[i].runs);
        add_passes(world, "a/later", "one", rows[i].runs);
        assert_update_gives(world, EXTENT_SOME_CASES, rows[i].after);
    }
}

static void a_fault_of_the_whole_run_is_listed_for_all_cases(void **state)
{
    World *world = start(state, "");
    add_passes(world, "a/b", "one", 1);
    CheckResult *pooled = check_result_new("profile/call-chain", CHECK_KIND_ASPECT, LEVEL_MUST);
    pooled->result = FAIL;
    pooled->is_share = true;
    pooled->observed = 400;
    pooled->expected = 0;
    pooled->base = 10000;
    pooled->message = g_strdup("4%");
    g_ptr_array_add(world->run->checks, pooled);
    static const char listed[] = HEAD "\ncause: The samples of all cases, counted together: 4%\n"
                                      "  * profile/call-chain: pass or fail, up to 9% too many\n"
                                      "  run profile/call-chain: fail, up to 6% too many\n";
    assert_update_gives(world, EXTENT_ALL_CASES, listed);

    static const char general[] = HEAD "\ncause: 4%\n  * profile/call-chain: pass or fail\n";
    for (Extent extent = 0; extent <= EXTENT_ALL_CASES; extent++) {
        add_passes(start(state, general), "a/b", "profile/call-chain", 20);
        assert_update_gives(world, extent, extent == EXTENT_ALL_CASES ? HEAD : general);
    }
}

static void an_empty_profile_now_and_then_is_one_entry(void **state)
{
    World *world = start(state, "");
    world_add(world, "a/b", CHECK_NOT_EMPTY, FAIL, NAN);
    world_add(world, "a/b", CHECK_NOT_EMPTY, PASS, NAN);
    assert_update_gives(world, EXTENT_ALL_CASES, HEAD SEEN "  * profile/not-empty: pass or fail\n");
}

static void it_keeps_what_the_user_wrote(void **state)
{
    World *world = start(state, "# mine\nrevision: 2\n\n# on the next\ncause: a # b\n"
                                "  # inside\n  a/b one: fail, up to 90% too few # by hand\n"
                                "  a/b two: fail, if kernel < 1\n  a/later one: fail\n"
                                "\ncause: mended\n  a/b lined: fail\n  a/b gone: fail\n# end\n");
    world_add(world, "a/b", "one", FAIL, 500);
    world_add_check(world, "two", PASS, 1000);
    world_add_check(world, "lined", PASS, 1000);
    assert_update_gives(world, EXTENT_SOME_CASES,
                        "# mine\nrevision: 3\nclaims: launch lines native\n\n# on the next\n"
                        "cause: a # b\n  # inside\n"
                        "  a/b one: fail, up to 90% too few  # by hand\n"
                        "  a/b two: fail, if kernel < 1\n  a/later one: fail\n\n# end\n");
}

static void an_old_file_keeps_its_reasons_and_comments(void **state)
{
    World *world = start(state, "# mine\n\na/b one: why\na/later two flaky: a race\na/b two: why\n"
                                "# on the next\na/later one: why\n\n"
                                "# --update-baseline writes the lines below.\n"
                                "passed " CONTROL ": one two\nunjudged a/b: lined\n");
    add_passes(world, CONTROL, "one", 1);
    assert_update_gives(world, EXTENT_SOME_CASES,
                        "# mine\n" HEAD "\ncause: why\n  a/b one: fail\n  a/b two: fail\n"
                        "cause: a race\n  a/later two: pass or fail\n"
                        "# on the next\ncause: why\n  a/later one: fail\n");
}

static void an_edit_during_the_run_is_kept(void **state)
{
    World *world = start(state, HEAD);
    static const char edited[] = HEAD "\ncause: from another shard\n  a/later one: fail\n";
    assert_true(g_file_set_contents(world->path, edited, -1, NULL));
    world_add(world, "a/b", "one", FAIL, 0);
    assert_update_gives(world, EXTENT_ONE_SHARD,
                        HEAD "\ncause: from another shard\n  a/later one: fail\n" SEEN
                             "  a/b one: fail\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(it_lists_only_departures_each_with_a_bound),
        WORLD_TEST(a_count_near_an_edge_may_end_either_way),
        WORLD_TEST(a_race_that_hits_two_checks_is_listed_once),
        WORLD_TEST(a_race_keeps_room_for_the_worst_check_that_it_hit),
        WORLD_TEST(a_huge_excess_is_bounded_and_can_be_read_again),
        WORLD_TEST(a_stall_of_the_machine_widens_no_bound),
        WORLD_TEST(what_is_kept_for_other_cases_lets_this_one_pass),
        WORLD_TEST(a_flaky_entry_goes_after_enough_clean_runs),
        WORLD_TEST(a_fault_of_the_whole_run_is_listed_for_all_cases),
        WORLD_TEST(an_empty_profile_now_and_then_is_one_entry),
        WORLD_TEST(it_keeps_what_the_user_wrote),
        WORLD_TEST(an_old_file_keeps_its_reasons_and_comments),
        WORLD_TEST(an_edit_during_the_run_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
