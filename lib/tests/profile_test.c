#include "lib/profile.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void merge_one_that_carries(Profile *sum, unsigned carries)
{
    g_autoptr(Profile) part = profile_new();
    const Frame *frames[] = {profile_frame(part, &(Frame){.function = "main"})};
    profile_add(part, &(Stack){.frames = frames, .depth = 1, .count = 1});
    part->carries = carries;
    profile_merge(sum, part);
}

static void a_part_without_thread_names_does_not_hide_the_others(void **state)
{
    (void)state;
    g_autoptr(Profile) sum = profile_new();
    merge_one_that_carries(sum, CARRIES_NAMES | CARRIES_PIDS);
    merge_one_that_carries(sum, CARRIES_NAMES | CARRIES_THREAD_NAMES);
    merge_one_that_carries(sum, CARRIES_NAMES | CARRIES_MODULES);
    assert_int_equal(sum->carries, CARRIES_NAMES | CARRIES_THREAD_NAMES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_part_without_thread_names_does_not_hide_the_others)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
