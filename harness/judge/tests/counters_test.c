// Counters that hold more than the work, and counters in doubt.
#include "harness/judge/tests/fixtures.h"

#define IN_PHASE "counter: unwind.truncated, phase: p"
#define WHOLE_OR "of: [leaf], stack: [top, leaf], or_counted: unwind.failed"

// 200 samples are due for the work, and 300 for the warm-up.
typedef struct {
    const char *name, *check, *work;
    Result result;
    unsigned count;
    const char *warm_up_reason, *strangers_reason;
    CounterDoubt doubt;
} Row;

static const Row rows[] = {
    {"the warm-up fails for another reason", IN_PHASE, "leaf 200", RESULT_PASS, 200,
     .warm_up_reason = "no_mapping"},
    {"or for the same", IN_PHASE, "leaf 200", RESULT_PASS, 500, .warm_up_reason = "truncated"},
    {"only the warm-up is counted", IN_PHASE, "leaf 200", RESULT_FAIL, 300,
     .warm_up_reason = "truncated"},
    {"its reason is none of ours", IN_PHASE, "leaf 200", RESULT_INCONCLUSIVE, 200,
     .warm_up_reason = "other"},
    {"another process fails too", IN_PHASE, "leaf 200", RESULT_PASS, 600, "no_mapping",
     .strangers_reason = "truncated"},
    {"a reset", IN_PHASE, "leaf 200", RESULT_BROKEN, .doubt = DOUBT_RESET},
    {"a reset in a sum", "counter: unwind.failed, at_most: 0", "leaf 200", RESULT_BROKEN,
     .doubt = DOUBT_RESET},
    {"whole stacks need no counter", WHOLE_OR, "top;leaf 200", RESULT_PASS,
     .doubt = DOUBT_VANISHED},
    {"cut ones do", WHOLE_OR, "leaf 200", RESULT_BROKEN, .doubt = DOUBT_VANISHED},
};

static void add_failures(Profile *profile, const char *reason, const char *leaf, Stack stack)
{
    if (!reason)
        return;
    g_autofree char *mark = g_strdup_printf("[unwind-error:%s]", reason);
    const Frame *frames[] = {
        profile_frame(profile, &(Frame){.function = mark, .flags = FRAME_ERROR}),
        profile_frame(profile, &(Frame){.function = leaf}),
    };
    stack.frames = frames;
    stack.depth = G_N_ELEMENTS(frames);
    profile_add(profile, &stack);
}

static void check_row(void **state)
{
    const Row *row = *state;
    g_autofree char *text = g_strdup_printf("{name: it, %s}", row->check);
    g_autoptr(Expectation) expectation = fixture_expectation(text);
    g_autoptr(Truth) truth =
        fixture_truth("ok", "'warmup_ns': 3e8, 'phases': [{'name': 'p', 'cpu_ns': 2e8}]");
    g_autoptr(Profile) profile = fixture_profile(row->work, CARRIES_NAMES | CARRIES_PIDS);
    add_failures(profile, row->warm_up_reason, "ft_warm_up", (Stack){.count = 300, .pid = 100});
    add_failures(profile, row->strangers_reason, "other", (Stack){.count = 400, .pid = 999});
    g_autoptr(Counters) counters = counters_new();
    counter_set_add(&counters->global, COUNTER_UNWIND_TRUNCATED, row->count);
    counters->global.doubt[COUNTER_UNWIND_TRUNCATED] = row->doubt;

    g_autoptr(Judge) judge =
        judge_new("a/b", expectation, &(JudgeSettings){.sampling = sampling_at_hz(1000)});
    Evidence evidence = {.truth = truth, .profile = profile, .counters = counters};
    assert_true(judge_add_round(judge, &evidence, NULL));
    g_autoptr(CaseResult) result = judge_result(judge);
    const CheckResult *check = fixture_check(result, "it");
    if (check->result != row->result)
        fail_msg("%s: %s", result_name(check->result), check->message);
}

int main(void)
{
    struct CMUnitTest tests[G_N_ELEMENTS(rows)];
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        tests[i] = (struct CMUnitTest){rows[i].name, check_row, .initial_state = (void *)&rows[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
