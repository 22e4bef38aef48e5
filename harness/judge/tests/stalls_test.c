#include "harness/judge/tests/fixtures.h"

#include <string.h>

#define PHASE "phase: p, stack: [top, leaf]"

// At 1000 Hz, 200 samples are due in each round.
typedef struct {
    const char *name, *check;
    const char *profile; // of a round with the stall
    Events machine;
    bool persists; // else the later rounds are calm, and right
    Result result;
    unsigned rounds;
    const char *says;
} Row;

static const Row rows[] = {
    {"a pause, and then a calm round",
     PHASE,
     "top;leaf 90",
     {.stall.paused_seconds = 0.1},
     false,
     RESULT_PASS,
     2,
     "200"},
    {"pauses that go on",
     PHASE,
     "top;leaf 90",
     {.stall.paused_seconds = 0.1},
     true,
     RESULT_INCONCLUSIVE,
     3,
     "paused"},
    {"steal time that adds samples",
     PHASE,
     "top;leaf 330",
     {.stall.stolen_seconds = 0.13},
     true,
     RESULT_INCONCLUSIVE,
     3,
     "steal time"},
    {"a cgroup at its limit",
     PHASE,
     "top;leaf 110",
     {.stall = {.throttlings = 20, .throttled_seconds = 1.8}},
     true,
     RESULT_INCONCLUSIVE,
     3,
     "CPU limit"},
    {"throttled perf events",
     PHASE,
     "top;leaf 50",
     {.perf_rate_limit = 250},
     true,
     RESULT_INCONCLUSIVE,
     3,
     "perf_event_max_sample_rate"},
    {"a stall that did no harm",
     PHASE,
     "top;leaf 200",
     {.stall.paused_seconds = 5},
     true,
     RESULT_PASS,
     1,
     "200"},
    {"more lost than the stall explains",
     PHASE,
     "top;leaf 90",
     {.stall.stolen_seconds = 0.03},
     true,
     RESULT_FAIL,
     1,
     "90"},
    {"steal time that mostly hit other programs",
     PHASE,
     "top;leaf 90",
     {.stall = {.watched_seconds = 10, .stolen_seconds = 0.1}},
     true,
     RESULT_FAIL,
     1,
     "90"},
    {"a long throttling is no long loss",
     PHASE,
     "top;leaf 90",
     {.stall = {.throttlings = 2, .throttled_seconds = 0.18}},
     true,
     RESULT_FAIL,
     1,
     "90"},
    {"a limit on perf events that is high enough",
     PHASE,
     "top;leaf 90",
     {.perf_rate_limit = 2000},
     true,
     RESULT_FAIL,
     1,
     "90"},
    {"throttled perf events add no samples",
     PHASE,
     "top;leaf 330",
     {.perf_rate_limit = 100},
     true,
     RESULT_FAIL,
     1,
     "330"},
    {"wrong stacks in a phase",
     PHASE,
     "other;leaf 200",
     {.stall.paused_seconds = 5},
     true,
     RESULT_FAIL,
     1,
     ""},
    {"wrong stacks in a share",
     "of: [leaf], stack: [top, leaf]",
     "other;leaf 200",
     {.stall.paused_seconds = 5},
     true,
     RESULT_FAIL,
     1,
     ""},
    {"a share that a pause has tilted",
     "of: [top], stack: [leaf], share: 0.5",
     "top;leaf 10\ntop;other 100",
     {.stall.paused_seconds = 0.09},
     true,
     RESULT_INCONCLUSIVE,
     3,
     "paused"},
};

static void check_row(void **state)
{
    const Row *row = *state;
    g_autofree char *checks = g_strdup_printf("{name: it, %s}", row->check);
    g_autoptr(Expectation) expectation = fixture_expectation(checks);
    g_autoptr(Truth) truth = fixture_truth("ok", "'phases': [{'name': 'p', 'cpu_ns': 2e8}]");
    g_autoptr(Judge) judge = judge_new(
        "a/b", expectation, &(JudgeSettings){.sampling = sampling_at_hz(1000), .only_check = "it"});
    for (bool stalls = true; judge_next_cpu_ms(judge) > 0; stalls = row->persists) {
        g_autoptr(Profile) profile =
            fixture_profile(stalls ? row->profile : "top;leaf 200", CARRIES_NAMES);
        Evidence evidence = {
            .truth = truth, .profile = profile, .events = stalls ? row->machine : (Events){0}};
        evidence.events.watched = true;
        assert_true(judge_add_round(judge, &evidence, NULL));
    }
    g_autoptr(CaseResult) result = judge_result(judge);
    const CheckResult *check = fixture_check(result, "it");
    assert_int_equal(check->result, row->result);
    assert_int_equal(result->rounds, row->rounds);
    if (!strstr(check->message, row->says))
        fail_msg("no \"%s\" in: %s", row->says, check->message);
}

int main(void)
{
    struct CMUnitTest tests[G_N_ELEMENTS(rows)];
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        tests[i] = (struct CMUnitTest){rows[i].name, check_row, .initial_state = (void *)&rows[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
