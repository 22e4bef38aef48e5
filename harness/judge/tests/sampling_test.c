// What is due, by how exact the period is.
#include "harness/model/sampling.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void every_whole_rate_comes_back_whole(void **state G_GNUC_UNUSED)
{
    for (unsigned hz = 1; hz <= 1000000; hz++) {
        Sampling sampling = sampling_at_hz(hz);
        assert_true(sampling_hz(&sampling) == hz);
    }
}

static void what_is_due_follows_the_exactness(void **state G_GNUC_UNUSED)
{
    static const struct {
        Exactness exactness;
        double fewest, most, planned_period;
    } rows[] = {
        {PERIOD_EXACT, 200, 300, 1e6},
        {PERIOD_NOMINAL, 200, 300, 1e6},
        {PERIOD_ON_TRIAL, 80, 750, 1e6},
        {PERIOD_MEASURED, 100, 600, 2e6},
    };
    const TruthPhase phase = {.cpu_ns = 200000000, .wall_ns = 300000000};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Sampling sampling = {KIND_CPU, 1e6, rows[i].exactness, {0.5, 2}};
        assert_float_equal(sampling_due(&sampling, sampling_amount(&sampling, &phase)),
                           rows[i].fewest, 1e-3);
        assert_float_equal(sampling_most_due(&sampling, phase.wall_ns), rows[i].most, 1e-3);
        assert_float_equal(sampling_planned_period(&sampling), rows[i].planned_period, 1e-3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_whole_rate_comes_back_whole),
        cmocka_unit_test(what_is_due_follows_the_exactness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
