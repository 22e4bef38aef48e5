// The whole run's error rates, from simulated profilers whose cases go through the real judge.
#include "harness/judge/tests/fixtures.h"
#include "harness/judge/whole_run.h"

enum {
    HZ = 1000,
    PHASES_OF_A_RUN = 200,
};

static const char checks[] = "{name: sampled, phase: a, stack: [a]},"
                             "{name: sampled-too, phase: a, stack: [a, $]},"
                             "{name: whole, of: [a], stack: [top, a]}";

typedef struct {
    double rate, strays;
    Exactness exactness;
} Profiler;

static RunResult *simulate(Profiler profiler, unsigned cases, GRand *random)
{
    g_autoptr(Expectation) expectation = fixture_expectation(checks);
    g_autoptr(Truth) truth = fixture_truth("ok", "'phases': [{'name': 'a', 'cpu_ns': 0}]");
    g_autoptr(Profile) profile = fixture_profile("top;a 0\nother;a 0", CARRIES_NAMES);
    Stack *whole = profile->stacks->pdata[0], *stray = profile->stacks->pdata[1];
    Evidence evidence = {.truth = truth, .profile = profile, .events.watched = true};
    JudgeSettings settings = {.sampling = sampling_at_hz(HZ), .only_aspect = ""};
    settings.sampling.exactness = profiler.exactness;
    RunResult *run = run_result_new();
    for (unsigned i = 0; i < cases; i++) {
        g_autoptr(Judge) judge = judge_new("a/b", expectation, &settings);
        for (unsigned cpu_ms; (cpu_ms = judge_next_cpu_ms(judge)) != 0;) {
            whole->count = fixture_poisson(random, cpu_ms * profiler.rate * (1 - profiler.strays));
            stray->count = fixture_poisson(random, cpu_ms * profiler.rate * profiler.strays);
            profile->samples = whole->count + stray->count;
            g_array_index(truth->phases, TruthPhase, 0).cpu_ns = cpu_ms * UINT64_C(1000000);
            assert_true(judge_add_round(judge, &evidence, NULL));
        }
        g_ptr_array_add(run->cases, judge_result(judge));
    }
    whole_run_fill(run);
    return run;
}

static int count_runs(Profiler profiler, const char *pooled, Result result, int runs)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    int count = 0;
    for (int i = 0; i < runs; i++) {
        g_autoptr(RunResult) run = simulate(profiler, PHASES_OF_A_RUN, random);
        count += check_results_find(run->checks, pooled)->result == result;
    }
    return count;
}

static void small_faults_are_caught_99_times_in_100(void **state G_GNUC_UNUSED)
{
    assert_in_range(count_runs((Profiler){.rate = 0.95}, CHECK_SAMPLES_DUE, RESULT_FAIL, 100), 99,
                    100);
    assert_in_range(count_runs((Profiler){.rate = 1.15}, CHECK_SAMPLES_DUE, RESULT_FAIL, 10), 10,
                    10);
    assert_in_range(count_runs((Profiler){1, .strays = 0.03}, CHECK_STRAY_STACKS, RESULT_FAIL, 100),
                    99, 100);
}

static void a_profiler_at_the_edge_of_right_passes(void **state G_GNUC_UNUSED)
{
    assert_int_equal(count_runs((Profiler){.rate = 0.99}, CHECK_SAMPLES_DUE, RESULT_PASS, 100),
                     100);
    assert_int_equal(
        count_runs((Profiler){1.05, .strays = 0.01}, CHECK_STRAY_STACKS, RESULT_PASS, 50), 50);
}

static void only_what_no_case_has_reported_counts_and_only_once(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(RunResult) run = simulate((Profiler){.rate = 1}, 4, random);
    CheckResult *sampled[4];
    for (int i = 0; i < 4; i++)
        sampled[i] = ((CaseResult *)run->cases->pdata[i])->checks->pdata[0];
    sampled[0]->result = RESULT_FAIL;
    sampled[1]->listing.reason = g_strdup("known");
    sampled[2]->listing.is_new = true;
    whole_run_fill(run);
    const CheckResult *pooled = check_results_find(run->checks, CHECK_SAMPLES_DUE);
    assert_true(pooled->observed == sampled[3]->observed && pooled->base == sampled[3]->base);
    assert_int_equal(pooled->result, RESULT_SKIP);
    assert_false(pooled->listing.is_new);
}

static void a_stall_excuses_a_loss_that_it_can_explain(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(RunResult) run = simulate((Profiler){.rate = 0.94}, PHASES_OF_A_RUN, random);
    CheckResult *first = ((CaseResult *)run->cases->pdata[0])->checks->pdata[0];
    double base = check_results_find(run->checks, CHECK_SAMPLES_DUE)->base;
    first->stalled = 0.01 * base;
    whole_run_fill(run);
    assert_int_equal(check_results_find(run->checks, CHECK_SAMPLES_DUE)->result, RESULT_FAIL);
    first->stalled = 0.05 * base;
    whole_run_fill(run);
    assert_int_equal(check_results_find(run->checks, CHECK_SAMPLES_DUE)->result, RESULT_SKIP);
}

static void an_inexact_rate_is_not_added_up_but_its_stacks_are(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(RunResult) run = simulate((Profiler){1.3, 0.03, PERIOD_NOMINAL}, 100, random);
    for (guint i = 0; i < run->cases->len; i++)
        assert_int_equal(fixture_check(run->cases->pdata[i], "sampled")->result, RESULT_PASS);
    assert_null(check_results_find(run->checks, CHECK_SAMPLES_DUE));
    assert_int_equal(check_results_find(run->checks, CHECK_STRAY_STACKS)->result, RESULT_FAIL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_faults_are_caught_99_times_in_100),
        cmocka_unit_test(a_profiler_at_the_edge_of_right_passes),
        cmocka_unit_test(only_what_no_case_has_reported_counts_and_only_once),
        cmocka_unit_test(a_stall_excuses_a_loss_that_it_can_explain),
        cmocka_unit_test(an_inexact_rate_is_not_added_up_but_its_stacks_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
