// The designed error rates, from simulated profilers that go through the real judge.
#include "harness/judge/statistics.h"
#include "harness/judge/tests/fixtures.h"

#include <math.h>

enum {
    HZ = 997
};

typedef struct {
    const char *name;
    double rate;   // of the samples that are due
    double strays; // the share of them whose stack is broken
} Profiler;

typedef struct {
    int results[RESULT_COUNT];
    int decided_at_once;
    double most_cpu_seconds;
} Totals;

// A case has two phases, and for each a check of its time and two of its stacks. The profiler's
// flaws show in as many of the phases as `flawed_phases` says.
static const char checks[] =
    "{name: a, phase: a, stack: [a]}, {name: a-whole, of: [a], stack: [top, a]},"
    "{name: a-clean, of: [a], never: [<error>]},"
    "{name: b, phase: b, stack: [b]}, {name: b-whole, of: [b], stack: [top, b]},"
    "{name: b-clean, of: [b], never: [<error>]}";

// Samples for one round into the four stacks of the profile.
static void sample(Profile *profile, Truth *truth, unsigned cpu_ms, const Profiler *profiler,
                   guint flawed_phases, GRand *random)
{
    profile->samples = 0;
    for (guint phase = 0; phase < 2; phase++) {
        const Profiler *here = phase < flawed_phases ? profiler : &(Profiler){.rate = 1};
        double mean = here->rate * cpu_ms * HZ / 1000;
        Stack *whole = profile->stacks->pdata[2 * phase];
        Stack *broken = profile->stacks->pdata[2 * phase + 1];
        whole->count = fixture_poisson(random, mean * (1 - here->strays));
        broken->count = fixture_poisson(random, mean * here->strays);
        profile->samples += whole->count + broken->count;
        g_array_index(truth->phases, TruthPhase, phase).cpu_ns = cpu_ms * UINT64_C(1000000);
    }
}

static Totals simulate(const Profiler *profiler, guint flawed_phases, int runs)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2024);
    g_autoptr(Expectation) expectation = fixture_expectation(checks);
    g_autoptr(Truth) truth =
        fixture_truth("ok", "'phases': [{'name': 'a', 'cpu_ns': 0}, {'name': 'b', 'cpu_ns': 0}]");
    g_autoptr(Profile) profile = fixture_profile("top;a 0\n!;a 0\ntop;b 0\n!;b 0", CARRIES_NAMES);
    Evidence evidence = {.truth = truth, .profile = profile, .events.watched = true};
    Totals totals = {0};
    for (int run = 0; run < runs; run++) {
        g_autoptr(Judge) judge =
            judge_new("a/b", expectation, &(JudgeSettings){.sampling = sampling_at_hz(HZ)});
        for (unsigned cpu_ms; (cpu_ms = judge_next_cpu_ms(judge)) != 0;) {
            sample(profile, truth, cpu_ms, profiler, flawed_phases, random);
            assert_true(judge_add_round(judge, &evidence, NULL));
        }
        g_autoptr(CaseResult) result = judge_result(judge);
        totals.results[result->result]++;
        totals.decided_at_once += result->rounds == 1;
        totals.most_cpu_seconds = MAX(totals.most_cpu_seconds, result->cpu_seconds);
    }
    print_message("%s: of %d runs, %d pass, %d fail, %d are inconclusive; %d take one round\n",
                  profiler->name, runs, totals.results[RESULT_PASS], totals.results[RESULT_FAIL],
                  totals.results[RESULT_INCONCLUSIVE], totals.decided_at_once);
    return totals;
}

static void right_profilers_fail_at_most_once_in_ten_thousand(void **state G_GNUC_UNUSED)
{
    static const Profiler profilers[] = {
        {"exact", 1, 0},
        {"the low edge", 0.9, 0.01},
        {"the high edge", 1.1, 0.01},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(profilers); i++) {
        Totals totals = simulate(&profilers[i], 2, 10000);
        assert_in_range(totals.results[RESULT_FAIL], 0, 1);
        assert_in_range(totals.results[RESULT_PASS], 9990, 10000);
    }
}

static void faults_are_caught_99_times_in_100(void **state G_GNUC_UNUSED)
{
    static const Profiler profilers[] = {
        {"loses a quarter", 0.75, 0},
        {"counts 1.5 times", 1.5, 0},
        {"breaks a tenth", 1, 0.1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(profilers); i++)
        assert_in_range(simulate(&profilers[i], 1, 5000).results[RESULT_FAIL], 4950, 5000);
}

static void sampling_ends_between_the_bands(void **state G_GNUC_UNUSED)
{
    static const Profiler profilers[] = {
        {"loses 18%", 0.82, 0},
        {"counts 1.3 times", 1.3, 0},
        {"breaks 4%", 1, 0.04},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(profilers); i++) {
        Totals totals = simulate(&profilers[i], 1, 300);
        assert_true(totals.results[RESULT_INCONCLUSIVE] > 0);
        assert_true(totals.most_cpu_seconds <= 2.0 * 2 * ENOUGH_SAMPLES / HZ + 0.1);
    }
}

// ---- Profilers without an exact rate

typedef struct {
    const char *name;
    double rate;   // of the samples that its clock gives
    double broken; // the share of the phase's samples that lack the leaf
    double load;   // the elapsed time, as a multiple of the CPU time
    double wall;   // how much of the time spent waiting for a processor it samples
    double idle_threads;
    double load_in_control; // 0 if it is `load`
    bool is_right_in_control;
} Sampler;

// The runtime takes this long to start, in every round.
static const double start_up_ms = 60;

static CaseResult *run_inexact(const Sampler *sampler, const JudgeSettings *settings, GRand *random)
{
    static Expectation *expectation;
    static Truth *truth;
    static Profile *profile;
    if (!expectation) {
        expectation = fixture_expectation("{name: a, phase: a, stack: [top, a]}");
        truth = fixture_truth("ok", "'phases': [{'name': 'a', 'cpu_ns': 0}]");
        profile = fixture_profile("top;a 0\ntop 0\nstart 0\nsleep 0", CARRIES_NAMES);
    }
    Evidence evidence = {.truth = truth, .profile = profile, .events.watched = true};
    g_autoptr(Judge) judge = judge_new("a/b", expectation, settings);
    for (unsigned cpu_ms; (cpu_ms = judge_next_cpu_ms(judge)) != 0;) {
        double load = 1 + (sampler->load - 1) * g_rand_double_range(random, 0.5, 1.5);
        double a_ms = sampler->rate * (1 + sampler->wall * (load - 1)) * HZ / 1000;
        double means[] = {a_ms * cpu_ms * (1 - sampler->broken), a_ms * cpu_ms * sampler->broken,
                          a_ms * start_up_ms, a_ms * cpu_ms * sampler->idle_threads};
        profile->samples = 0;
        for (size_t i = 0; i < G_N_ELEMENTS(means); i++)
            profile->samples += ((Stack *)profile->stacks->pdata[i])->count =
                fixture_poisson(random, means[i]);
        TruthPhase *phase = &g_array_index(truth->phases, TruthPhase, 0);
        phase->cpu_ns = cpu_ms * 1e6;
        phase->wall_ns = cpu_ms * 1e6 * load;
        double all_ns = (cpu_ms + start_up_ms) * 1e6;
        truth->lifetime = (TruthLifetime){all_ns, all_ns * load};
        assert_true(judge_add_round(judge, &evidence, NULL));
    }
    return judge_result(judge);
}

// A control, and then a case. The worse result counts.
static Totals simulate_inexact(const Sampler *sampler, int runs)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2024);
    Sampler in_control = *sampler;
    if (sampler->load_in_control > 0)
        in_control.load = sampler->load_in_control;
    if (sampler->is_right_in_control) {
        in_control.rate = 1;
        in_control.broken = 0;
    }
    Totals totals = {0};
    for (int run = 0; run < runs; run++) {
        JudgeSettings settings = {.sampling = sampling_at_hz(HZ)};
        settings.sampling.exactness = PERIOD_ON_TRIAL;
        g_autoptr(CaseResult) control = run_inexact(&in_control, &settings, random);
        settings.sampling.exactness = PERIOD_MEASURED;
        settings.sampling.measured = sampling_range_after(
            &settings.sampling,
            (Delivery){fixture_check(control, "a")->observed, control->cpu_seconds * 1e9,
                       control->wall_seconds * 1e9});
        g_autoptr(CaseResult) result =
            control->result == RESULT_PASS ? run_inexact(sampler, &settings, random) : NULL;
        totals.results[result ? result->result : control->result]++;
    }
    print_message("%s: of %d runs, %d pass, %d fail, %d are inconclusive\n", sampler->name, runs,
                  totals.results[RESULT_PASS], totals.results[RESULT_FAIL],
                  totals.results[RESULT_INCONCLUSIVE]);
    return totals;
}

static void right_inexact_samplers_pass_under_any_load(void **state G_GNUC_UNUSED)
{
    static const Sampler samplers[] = {
        {"quiet", 1, .load = 1},
        {"on the wall clock, busy", 1, .load = 5, .wall = 1},
        {"on the CPU clock, busy", 1, .load = 5},
        {"between the clocks, busy", 1, .load = 5, .wall = 0.3},
        {"slow", 0.4, .load = 1},
        {"slow, busy", 0.6, .load = 3},
        {"fast", 2, .load = 1},
        {"slow on the wall clock, busy in the control", 0.7, .load = 1, .wall = 1,
         .load_in_control = 1.4},
        {"fast on the CPU clock, busy in the control", 1.6, .load = 1, .load_in_control = 1.6},
        {"breaks 3%", 1, 0.03, .load = 2, .wall = 1},
        {"samples ten sleeping threads", 1, .load = 2, .wall = 1, .idle_threads = 10},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(samplers); i++) {
        Totals totals = simulate_inexact(&samplers[i], 3000);
        assert_int_equal(totals.results[RESULT_FAIL], 0);
        assert_in_range(totals.results[RESULT_PASS], 2990, 3000);
    }
}

static void faults_of_inexact_samplers_are_caught(void **state G_GNUC_UNUSED)
{
    static const Sampler samplers[] = {
        {"always drops 90%", 0.1, .load = 1},
        {"always drops 90%, busy", 0.1, .load = 2, .wall = 1},
        {"always breaks 60%", 1, 0.6, .load = 1},
        {"always breaks 60%, on the wall clock, busy", 1, 0.6, .load = 5, .wall = 1},
        {"always breaks 60%, on the CPU clock, busy", 1, 0.6, .load = 3},
        {"breaks 60% in a case, busy", 1, 0.6, .load = 5, .wall = 1, .is_right_in_control = true},
        {"loses one of four threads", 0.75, .load = 1, .is_right_in_control = true},
        {"loses one of four threads, busy", 0.75, .load = 4, .load_in_control = 1,
         .is_right_in_control = true},
        {"loses one of four threads, very busy", 0.75, .load = 6, .is_right_in_control = true},
        {"counts twice in a case", 2, .load = 1, .is_right_in_control = true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(samplers); i++)
        assert_in_range(simulate_inexact(&samplers[i], 1000).results[RESULT_FAIL], 980, 1000);
}

static double chance_of(int count, double mean, double trials)
{
    double common = count * log(mean) - lgamma(count + 1);
    if (isinf(trials))
        return exp(common - mean);
    return exp(common + lgamma(trials + 1) - lgamma(trials - count + 1) - count * log(trials) +
               (trials - count) * log1p(-mean / trials));
}

// The error rates rest on these being upper bounds; the speed, on their being close.
static void tail_bounds_hold_and_are_close(void **state G_GNUC_UNUSED)
{
    static const struct {
        double mean, trials;
    } rows[] = {{0.5, INFINITY}, {7, INFINITY}, {180, INFINITY}, {2880, INFINITY}, {0.3, 30},
                {2, 200},        {20, 200},     {150, 200},      {198, 200},       {32, 3200}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        double mean = rows[i].mean, trials = rows[i].trials, at_most = 0, at_least = 0;
        int last = (int)fmin(trials, 2 * mean + 100);
        for (int low = 0, high = last; low <= last; low++, high--) {
            at_most += chance_of(low, mean, trials);
            at_least += chance_of(high, mean, trials);
            double bounds[] = {chance_at_most(low, mean, trials) / at_most,
                               chance_at_least(high, mean, trials) / at_least};
            assert_true(at_most < 1e-12 || (bounds[0] > 0.999999 && bounds[0] < 12));
            assert_true(at_least < 1e-12 || (bounds[1] > 0.999999 && bounds[1] < 12));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tail_bounds_hold_and_are_close),
        cmocka_unit_test(right_profilers_fail_at_most_once_in_ten_thousand),
        cmocka_unit_test(faults_are_caught_99_times_in_100),
        cmocka_unit_test(right_inexact_samplers_pass_under_any_load),
        cmocka_unit_test(faults_of_inexact_samplers_are_caught),
        cmocka_unit_test(sampling_ends_between_the_bands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
