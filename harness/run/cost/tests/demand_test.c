#include "harness/run/cost/demand.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

// Each is what a thread did in one second.
static const struct {
    const char *name;
    ThreadTimes times;
    double processors;
} rows[] = {
    {"a spinner on a quiet machine", {1, 1, 0, 0, 0, true}, 1},
    {"a spinner on a busy one", {1, 0.1, 0.9, 0, 30, true}, 1},
    {"one that sleeps a fifth of its time", {1, 0.2, 0.75, 10, 50, false}, 0.8},
    {"a reader that waits long for each turn", {1, 0.02, 0.9, 200, 5, true}, 0},
    {"a reader that has not had its turn", {1, 0, 0, 0, 0, true}, 0},
    {"a sleeper", {1, 0, 0, 0, 0, false}, 0},
};

static void check_row(void **state)
{
    size_t row = GPOINTER_TO_SIZE(*state);
    Demand *demand = demand_new();
    g_autoptr(GArray) threads = g_array_new(FALSE, FALSE, sizeof(ThreadTimes));
    g_array_append_vals(threads, &(ThreadTimes){.tid = 1}, 1);
    assert_float_equal(demand_since_last(demand, threads, 1), 0, 0);
    g_array_index(threads, ThreadTimes, 0) = rows[row].times;
    assert_float_equal(demand_since_last(demand, threads, 1), rows[row].processors, 1e-6);
    demand_free(demand);
}

int main(void)
{
    struct CMUnitTest tests[G_N_ELEMENTS(rows)];
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        tests[i] =
            (struct CMUnitTest){rows[i].name, check_row, .initial_state = GSIZE_TO_POINTER(i)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
