// The estimate of what is left of a run.
#include "harness/report/progress.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void says_what_is_left_at_the_pace_so_far(void **state)
{
    (void)state;
    static const struct {
        RunProgress progress;
        const char *text;
    } rows[] = {
        {{0, 100, 60}, "[0/100] 100 left"},
        {{2, 100, 60}, "[2/100] 98 left"},
        {{50, 100, 1}, "[50/100] 50 left"},
        {{25, 100, 60}, "[25/100] 75 left, about 3 min"},
        {{50, 100, 42}, "[50/100] 50 left, about 45 s"},
        {{99, 100, 10}, "[99/100] 1 left, about 5 s"},
        {{101, 100, 60}, "[101/100] 0 left"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *text = progress_text(rows[i].progress);
        assert_string_equal(text, rows[i].text);
    }
}

static void a_log_gets_a_line_in_30_seconds_at_most(void **state)
{
    (void)state;
    assert_false(progress_is_due_in_log((RunProgress){5, 9, 29}, 0));
    assert_true(progress_is_due_in_log((RunProgress){5, 9, 30}, 0));
    assert_false(progress_is_due_in_log((RunProgress){5, 9, 70}, 41));
    assert_false(progress_is_due_in_log((RunProgress){9, 9, 99}, 41));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(says_what_is_left_at_the_pace_so_far),
        cmocka_unit_test(a_log_gets_a_line_in_30_seconds_at_most),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
