#include "harness/judge/presence.h"
#include "harness/judge/tests/fixtures.h"

#define GOOD "top;leaf 200"
#define STRANGER "top;leaf 200 999"

// The last profile is given again for as long as the judge asks for rounds.
static CaseResult *judge_rounds(const char *const *profiles, Events events)
{
    g_autoptr(Expectation) expectation =
        fixture_expectation("{name: it, phase: p, stack: [top, leaf]}");
    g_autoptr(Truth) truth = fixture_truth("ok", "'phases': [{'name': 'p', 'cpu_ns': 2e8}]");
    JudgeSettings settings = {.sampling = sampling_at_hz(1000), .can_run_again = events.watched};
    g_autoptr(Judge) judge = judge_new("a/b", expectation, &settings);
    for (; judge_next_cpu_ms(judge); profiles += profiles[1] != NULL) {
        g_autoptr(Profile) profile = fixture_profile(*profiles, CARRIES_NAMES | CARRIES_PIDS);
        assert_true(judge_add_round(judge, &(Evidence){truth, profile, .events = events}, NULL));
    }
    return judge_result(judge);
}

static void a_case_is_blamed_only_for_emptiness_that_repeats(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *name, *profiles[4];
        bool in_verify;
        Result not_empty, own;
        unsigned rounds;
    } rows[] = {
        {"never", {GOOD}, false, RESULT_PASS, RESULT_PASS, 1},
        {"once", {"", GOOD}, false, RESULT_FAIL, RESULT_PASS, 2},
        {"twice", {STRANGER, "", GOOD}, false, RESULT_FAIL, RESULT_PASS, 3},
        {"once, then wrong", {"", "other 200"}, false, RESULT_FAIL, RESULT_FAIL, 2},
        {"always", {""}, false, RESULT_FAIL, RESULT_FAIL, 3},
        {"in verify", {STRANGER}, true, RESULT_FAIL, RESULT_FAIL, 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(CaseResult) result =
            judge_rounds(rows[i].profiles, (Events){.watched = !rows[i].in_verify});
        const CheckResult *check = fixture_check(result, CHECK_NOT_EMPTY);
        if (check->result != rows[i].not_empty || result->result != rows[i].not_empty ||
            fixture_check(result, "it")->result != rows[i].own ||
            result->rounds != rows[i].rounds || !check->cause != (check->result == RESULT_PASS))
            fail_msg("%s: %s after %u rounds", rows[i].name, check->message, result->rounds);
    }
}

static void a_machine_that_stood_still_explains_it(void **state G_GNUC_UNUSED)
{
    Events stalled = {.watched = true, .stall = {.watched_seconds = 1, .paused_seconds = 0.8}};
    g_autoptr(CaseResult) result = judge_rounds((const char *[]){"", NULL}, stalled);
    assert_int_equal(fixture_check(result, CHECK_NOT_EMPTY)->result, RESULT_SKIP);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_case_is_blamed_only_for_emptiness_that_repeats),
        cmocka_unit_test(a_machine_that_stood_still_explains_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
