#include "harness/run/process/log_excerpt.h"

#include <glib.h>
#include <setjmp.h>

#include <cmocka.h>

#define TWELVE "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12"

static void assert_excerpt(const char *start, const char *end, const char *expected)
{
    g_autofree char *excerpt = log_excerpt(start, end);
    assert_string_equal(excerpt, expected);
}

static void a_short_log_is_whole(void **state G_GNUC_UNUSED)
{
    assert_excerpt("", "", "");
    assert_excerpt("starting\nerror: no", "starting\nerror: no", "starting\nerror: no");
}

static void a_long_log_without_an_error_is_its_end(void **state G_GNUC_UNUSED)
{
    assert_excerpt("errors=0\n" TWELVE, "errors=0\n" TWELVE, TWELVE);
}

static void the_error_above_a_backtrace_is_kept(void **state G_GNUC_UNUSED)
{
    const char *start = "starting\nthread 'main' panicked at a.rs:1\nno map\nframe a\nframe b";
    assert_excerpt(start, "frame z\n" TWELVE,
                   "thread 'main' panicked at a.rs:1\nno map\nframe a\n[...]\n" TWELVE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_log_is_whole),
        cmocka_unit_test(a_long_log_without_an_error_is_its_end),
        cmocka_unit_test(the_error_above_a_backtrace_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
