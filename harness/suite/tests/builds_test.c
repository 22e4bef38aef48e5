#include "harness/suite/builds.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

static const char table[] = "# name | compiler | flags | packages | needs | groups\r\n"
                            "\n"
                            "plain  | gcc | -O0     | gcc |                      | dynamic\r\n"
                            "no-fp  | gcc |         | gcc | unwind-tables        | dynamic bare\n"
                            "frozen | gcc | -static | gcc | static unwind-tables | bare\n"
                            "loner  | gcc |         | gcc |                      |";

static Builds *load_text(const char *text, GError **error)
{
    g_autofree char *path = NULL;
    close(g_file_open_tmp("builds-XXXXXX", &path, NULL));
    assert_true(g_file_set_contents(path, text, -1, NULL));
    Builds *builds = builds_load(path, error);
    unlink(path);
    return builds;
}

static void names_and_groups_expand(void **state)
{
    (void)state;
    static const struct {
        const char *name, *asked[4], *expected;
    } rows[] = {
        {"nothing", {NULL}, ""},
        {"one build", {"no-fp"}, "no-fp"},
        {"the table's order", {"loner", "plain"}, "plain loner"},
        {"a group", {"bare"}, "no-fp frozen"},
        {"overlaps", {"bare", "dynamic", "no-fp"}, "plain no-fp frozen"},
        {"all", {"all"}, "plain no-fp frozen loner"},
    };
    g_autoptr(Builds) builds = load_text(table, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(GStrv) names = builds_expand(builds, rows[i].asked, NULL);
        g_autofree char *joined = g_strjoinv(" ", names);
        if (strcmp(joined, rows[i].expected) != 0)
            fail_msg("%s: got '%s'", rows[i].name, joined);
    }
    g_auto(GStrv) none = builds_expand(builds, NULL, NULL);
    assert_int_equal(g_strv_length(none), 0);
}

static void an_unknown_name_lists_the_known_ones(void **state)
{
    (void)state;
    g_autoptr(Builds) builds = load_text(table, NULL);
    g_autoptr(GError) error = NULL;
    assert_null(builds_expand(builds, (const char *[]){"plain", "plane", NULL}, &error));
    assert_string_equal(error->message, "unknown build 'plane'; the builds are: plain, no-fp, "
                                        "frozen, loner; the groups are: all, dynamic, bare");
}

static void builds_have_needs(void **state)
{
    (void)state;
    g_autoptr(Builds) builds = load_text(table, NULL);
    assert_int_equal(builds_needs(builds, "plain"), 0);
    assert_int_equal(builds_needs(builds, "frozen"), ABILITY_STATIC | ABILITY_UNWIND_TABLES);
    assert_int_equal(builds_needs(builds, NULL), 0);
}

static void versions_are_compared_by_their_numbers(void **state)
{
    (void)state;
    g_autoptr(Builds) builds = load_text("3.9|3.9||||\n3.14t|3.14t||||\nlld||lld|||", NULL);
    assert_false(builds_is_between(builds, "3.9", "3.10", NULL));
    assert_true(builds_is_between(builds, "3.14t", "3.10", "3.14"));
    assert_false(builds_is_between(builds, "3.14t", NULL, "3.9"));
    assert_true(builds_is_between(builds, "lld", "3.10", "3.10"));
    assert_true(builds_is_release_of("3.14.7t", "3.14t"));
    assert_false(builds_is_release_of("3.14.7t", "3.14"));
    assert_false(builds_is_release_of("3.14.7", "3.1"));
}

static void bad_tables_are_refused_with_their_line(void **state)
{
    (void)state;
    static const struct {
        const char *name, *text, *message;
    } rows[] = {
        {"few columns", "\na | gcc", ":2: a row is: name |"},
        {"no name", " |||||", ":1: the name '' is not"},
        {"a path as name", "../a|||||", ":1: the name '../a' is not"},
        {"twice", "a|||||\na|||||", ":2: the name 'a' is taken"},
        {"named all", "all|||||", ":1: the name 'all' is taken"},
        {"named as a group", "a|||||b\nb|||||", ":2: the name 'b' is taken"},
        {"group named as a build", "a|||||\nb|||||a", ":2: the group 'a' has the name of a build"},
        {"unknown ability", "a||||luck|", ":1: unknown ability 'luck'; the abilities are: unwind"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Builds) builds = load_text(rows[i].text, &error);
        if (builds || !strstr(error->message, rows[i].message))
            fail_msg("%s: %s", rows[i].name, builds ? "accepted" : error->message);
    }
}

static void the_shipped_table_loads(void **state)
{
    (void)state;
    g_autoptr(Builds) builds = builds_load("workloads/builds.txt", NULL);
    assert_non_null(builds);
    assert_int_equal(builds_needs(builds, "gcc-no-fp"), ABILITY_UNWIND_TABLES);
    g_auto(GStrv) names = builds_expand(builds, (const char *[]){"static", NULL}, NULL);
    assert_true(g_strv_length(names) > 0);
    for (char **name = names; *name; name++)
        assert_true(builds_needs(builds, *name) & ABILITY_STATIC);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_and_groups_expand),
        cmocka_unit_test(an_unknown_name_lists_the_known_ones),
        cmocka_unit_test(builds_have_needs),
        cmocka_unit_test(versions_are_compared_by_their_numbers),
        cmocka_unit_test(bad_tables_are_refused_with_their_line),
        cmocka_unit_test(the_shipped_table_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
