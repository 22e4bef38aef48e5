#include "harness/run/workload/stall_watch.h"

#include <setjmp.h>

#include <cmocka.h>

static void steal_is_read_for_each_processor(void **state)
{
    (void)state;
    g_autoptr(GArray) steal = stall_parse_steal("cpu  9 9 9 9 9 9 9 275 0 0\n"
                                                "cpu0 1 2 3 4 5 6 7 25 0 0\n"
                                                "cpu12 1 2 3 4 5 6 7 250 0 0\n"
                                                "cpu13 1 2 3 4\n"
                                                "ctxt 1 2 3 4 5 6 7 8 9\n");
    assert_int_equal(steal->len, 3);
    assert_float_equal(g_array_index(steal, double, 0), 0.25, 1e-6);
    assert_float_equal(g_array_index(steal, double, 1), 2.5, 1e-6);
    assert_float_equal(g_array_index(steal, double, 2), 0, 1e-6);
}

static void both_versions_of_cgroups_add_up(void **state)
{
    (void)state;
    Stall stall = {0};
    stall_add_throttling(&stall, "nr_periods 90\nnr_throttled 3\nthrottled_time 500000000\n");
    stall_add_throttling(&stall, "usage_usec 7\nnr_throttled 4\nthrottled_usec 250000\n");
    stall_add_throttling(&stall, "");
    assert_int_equal(stall.throttlings, 7);
    assert_float_equal(stall.throttled_seconds, 0.75, 1e-6);
}

static void missed_heartbeats_are_a_pause(void **state)
{
    (void)state;
    g_autoptr(Supervisor) supervisor = supervisor_new(NULL);
    StallWatch *watch = stall_watch_start(supervisor);
    g_usleep(G_USEC_PER_SEC / 4);
    Stall stall = stall_watch_read(watch);
    stall_watch_free(watch);
    assert_true(stall.paused_seconds > 0 && stall.paused_seconds <= stall.watched_seconds);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steal_is_read_for_each_processor),
        cmocka_unit_test(both_versions_of_cgroups_add_up),
        cmocka_unit_test(missed_heartbeats_are_a_pause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
