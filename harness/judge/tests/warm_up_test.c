// What timestamps say about warm-up and about a late start.
#include "harness/judge/tests/fixtures.h"
#include "harness/judge/warm_up.h"
#include "harness/judge/warm_up_stacks.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#define MS INT64_C(1000000)

// Attached at 1,000 ms, and at work from 1,300 to 1,500 ms.
static Truth *make_truth(void)
{
    Truth *truth =
        fixture_truth("ok", "'warmup_ns': 300000000, 'phases': [{'name': 'p', 'cpu_ns': 2e8}]");
    truth->times = (TruthTimes){{1, 1000 * MS}, {1, 1300 * MS}, {1, 1500 * MS}, {1, 1501 * MS}};
    return truth;
}

static const Stack *add(Profile *profile, const char *frames, int64_t from_ms, int64_t to_ms)
{
    uint64_t count = to_ms - from_ms;
    return fixture_add_stack(profile, frames,
                             (Stack){.pid = 100,
                                     .count = (double)count,
                                     .timestamps = {count, from_ms * MS, to_ms * MS}});
}

static void nameless_samples_before_the_work_are_warm_up(void **state G_GNUC_UNUSED)
{
    const struct {
        const char *frames;
        int64_t from_ms, to_ms;
        bool is_warm_up;
    } rows[] = {
        {"!;_", 1001, 1299, true},   {"!;_", 1001, 1400, false}, {"_", 1301, 1400, false},
        {"leaf", 1001, 1299, false}, {"_", 1, 200, false},       {"ft_warm_up;_", 1400, 1450, true},
    };
    g_autoptr(Truth) truth = make_truth();
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Profile) profile = profile_new();
        const Stack *stack = add(profile, rows[i].frames, rows[i].from_ms, rows[i].to_ms);
        assert_int_equal(warm_up_owns(stack, profile, truth), rows[i].is_warm_up);
    }
}

static void a_thread_that_runs_no_phase_only_warms_up(void **state G_GNUC_UNUSED)
{
    const struct {
        int32_t warmed_up, tid;
        bool is_warm_up;
    } rows[] = {
        {102, 102, true}, {102, 103, false}, {101, 101, false}, {100, 100, false}, {0, 0, false}};
    g_autoptr(Truth) truth = make_truth();
    g_array_set_size(truth->tids, 0);
    g_array_append_vals(truth->tids, &(int32_t){101}, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Profile) profile = profile_new();
        truth->warmup_tid = rows[i].warmed_up;
        const Stack *stack = fixture_add_stack(profile, "start_thread",
                                               (Stack){.pid = 100, .tid = rows[i].tid, .count = 1});
        assert_int_equal(warm_up_owns(stack, profile, truth), rows[i].is_warm_up);
    }
}

static LateStart late_start(const char *check, const Profile *profile)
{
    g_autoptr(Truth) truth = make_truth();
    g_autoptr(Expectation) expectation = fixture_expectation(check);
    Evidence evidence = {.truth = truth, .profile = profile};
    JudgeSettings settings = {.sampling = sampling_at_hz(1000)};
    g_autoptr(Round) round = round_new(&evidence, &settings);
    return warm_up_find_late_start(round, expectation->checks->pdata[0]);
}

static void only_wrong_stacks_at_the_start_are_a_late_start(void **state G_GNUC_UNUSED)
{
    const char *whole = "{name: c, of: [leaf], stack: [top, leaf]}";
    g_autoptr(Profile) first = profile_new(), last = profile_new();
    add(first, "leaf", 1300, 1325);
    add(first, "top;leaf", 1326, 1500);
    assert_int_equal(late_start(whole, first), LATE_START_SEEN);
    add(last, "top;leaf", 1300, 1475);
    add(last, "leaf", 1476, 1500);
    assert_int_equal(late_start(whole, last), LATE_START_UNLIKELY);
}

static void only_a_loss_at_the_start_is_a_late_start(void **state G_GNUC_UNUSED)
{
    const char *phase = "{name: c, phase: p, stack: [leaf]}";
    g_autoptr(Profile) late = profile_new(), early = profile_new(), sparse = profile_new();
    add(late, "leaf", 1400, 1500);
    assert_int_equal(late_start(phase, late), LATE_START_SEEN);
    add(early, "leaf", 1300, 1400);
    assert_int_equal(late_start(phase, early), LATE_START_UNLIKELY);
    add(sparse, "leaf", 1400, 1420);
    assert_int_equal(late_start(phase, sparse), LATE_START_UNLIKELY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nameless_samples_before_the_work_are_warm_up),
        cmocka_unit_test(a_thread_that_runs_no_phase_only_warms_up),
        cmocka_unit_test(only_wrong_stacks_at_the_start_are_a_late_start),
        cmocka_unit_test(only_a_loss_at_the_start_is_a_late_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
