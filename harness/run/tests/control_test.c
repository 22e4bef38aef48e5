#include "harness/run/control.h"

#include "harness/model/listing.h"

#include <setjmp.h>

#include <cmocka.h>

enum {
    DUE = 200,
    HZ = 1000,
};

static CheckResult *add_failure(CaseResult *control, const char *name, CheckKind kind)
{
    CheckResult *check = check_result_new(name, kind, LEVEL_MUST);
    check->result = control->result = RESULT_FAIL;
    g_ptr_array_add(control->checks, check);
    return check;
}

static CaseResult *control_with(double matching, double samples)
{
    CaseResult *control = case_result_new("p/control");
    control->samples = samples;
    control->cpu_seconds = control->wall_seconds = (double)DUE / HZ;
    CheckResult *phase = add_failure(control, "sampled", CHECK_KIND_PHASE);
    phase->observed = matching;
    phase->expected = phase->base = DUE;
    return control;
}

static void list(CheckResult *check, unsigned results)
{
    listing_set(&check->listing, &(Listing){results, NO_BOUND, "why", false});
}

static double slowest_rate_after(double matching, double samples)
{
    g_autoptr(CaseResult) control = control_with(matching, samples);
    Expectation expectation = {.runtime = runtime_add("python")};
    Case entry = {.expectation = &expectation};
    RunSettings settings = {.adapter = &(Adapter){0}, .sampling = sampling_at_hz(HZ)};
    Task task = {.entry = &entry, .mode = MODE_LAUNCH, .is_control = true};
    Calibration calibration = {0};
    assert_true(control_accept(control, &settings, &task, &calibration));
    g_strfreev(calibration.faults);
    g_strfreev(calibration.gifts);
    return calibration.rate.slowest;
}

// The phases of the other cases grow as the rate falls.
static void a_few_matches_among_many_samples_are_no_rate(void **state G_GNUC_UNUSED)
{
    assert_true(slowest_rate_after(2, DUE + 3) > 0.5);
    assert_true(slowest_rate_after(2, DUE - 3) > 0.5);
    assert_true(slowest_rate_after(DUE / 4.0, DUE) <= 0.25);
}

static void a_control_is_lost_with_under_a_tenth_of_its_samples(void **state G_GNUC_UNUSED)
{
    g_autoptr(CaseResult) poor = control_with(DUE / 5.0, DUE);
    g_autoptr(CaseResult) lost = control_with(2, DUE);
    assert_false(control_is_lost(poor));
    assert_true(control_is_lost(lost));
    list(lost->checks->pdata[0], RESULT_BIT(RESULT_FAIL));
    assert_true(control_is_lost(lost));
}

static void a_listed_race_does_not_speak_for_other_cases(void **state G_GNUC_UNUSED)
{
    g_autoptr(CaseResult) control = case_result_new("p/control");
    CheckResult *crash = add_failure(control, "profiler-survives", CHECK_KIND_SURVIVAL);
    add_failure(control, "profile/thread-ids", CHECK_KIND_ASPECT);
    assert_true(control_is_lost(control));
    list(crash, RESULTS_FLAKY);
    assert_false(control_is_lost(control));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_matches_among_many_samples_are_no_rate),
        cmocka_unit_test(a_control_is_lost_with_under_a_tenth_of_its_samples),
        cmocka_unit_test(a_listed_race_does_not_speak_for_other_cases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
