#include "harness/judge/tests/fixtures.h"

#include <math.h>

enum {
    CHECKPOINTS = 6,
    A_STRETCH = 100
};

// Each round is the same, at 1000 Hz with 0.2 s of work, but for the slopes of later ones.
typedef struct {
    const char *name;
    Cost cost;
    CostBudget budget;
    Result result;
    unsigned rounds;
    double cpu_seconds, bytes, taken, background, interrupt_seconds, paused_seconds;
    double steady_shares[2]; // in the first round, and in later ones
    double descriptors[CHECKPOINTS];
    double demand, hosted_bytes, alone_bytes;
    bool has_no_checkpoints;
    bool levels_off_later, is_library;
} Row;

static const struct {
    const char *check;
    CostCase cost_case;
} kinds[COST_COUNT] = {
    [COST_CPU] = {"cost/cpu", COST_CASE_NONE},
    [COST_MEMORY] = {"cost/memory", COST_CASE_NONE},
    [COST_OVERHEAD] = {"cost/overhead", COST_CASE_OVERHEAD},
    [COST_STEADY_CPU] = {"cost/steady-cpu", COST_CASE_OVERHEAD},
    [COST_DESCRIPTOR_GROWTH] = {"cost/descriptor-growth", COST_CASE_CHURN},
};

#define NO_BUDGET                                                                                  \
    {                                                                                              \
        .given = false                                                                             \
    }
#define LEAK                                                                                       \
    {                                                                                              \
        110, 210, 310, 410, 510, 610                                                               \
    }

static const Row rows[] = {
    {"2 GiB with no budget", COST_MEMORY, NO_BUDGET, RESULT_FAIL, 1, .bytes = 0x1p31},
    {"2 GiB within a budget", COST_MEMORY, {0x1p32, 0, true}, RESULT_PASS, 1, .bytes = 0x1p31},
    {"a library that fits together with its workload",
     COST_MEMORY,
     {100, 0, true},
     RESULT_PASS,
     1,
     .bytes = NAN,
     .hosted_bytes = 90,
     .is_library = true},
    {"a small library in a large workload",
     COST_MEMORY,
     {100, 0, true},
     RESULT_PASS,
     1,
     .bytes = NAN,
     .hosted_bytes = 1050,
     .alone_bytes = 1000,
     .is_library = true},
    {"a large library",
     COST_MEMORY,
     {100, 0, true},
     RESULT_FAIL,
     1,
     .bytes = NAN,
     .hosted_bytes = 300,
     .alone_bytes = 10,
     .is_library = true},
    {"a process and a library add up",
     COST_MEMORY,
     {100, 0, true},
     RESULT_FAIL,
     1,
     .bytes = 60,
     .hosted_bytes = 70,
     .alone_bytes = 10},
    {"the run with no profiler failed",
     COST_MEMORY,
     {100, 0, true},
     RESULT_INCONCLUSIVE,
     1,
     .bytes = 60,
     .hosted_bytes = 70,
     .alone_bytes = NAN},
    {"the workload was not seen",
     COST_MEMORY,
     {100, 0, true},
     RESULT_INCONCLUSIVE,
     1,
     .bytes = 60,
     .hosted_bytes = NAN},
    {"nothing was seen", COST_MEMORY, {100, 0, true}, RESULT_INCONCLUSIVE, 1, .bytes = NAN},
    {"CPU time within a time and a share",
     COST_CPU,
     {1, 0.5, true},
     RESULT_PASS,
     1,
     .cpu_seconds = 1.09},
    {"CPU time beyond them", COST_CPU, {1, 0.5, true}, RESULT_FAIL, 1, .cpu_seconds = 1.11},
    {"CPU time charged for pauses",
     COST_CPU,
     {1, 0, true},
     RESULT_INCONCLUSIVE,
     3,
     .cpu_seconds = 3,
     .paused_seconds = 2.5},
    {"overhead within a time a sample",
     COST_OVERHEAD,
     {80e-6, 0, true},
     RESULT_PASS,
     1,
     .taken = 0.07},
    {"overhead beyond it",
     COST_OVERHEAD,
     {80e-6, 0, true},
     RESULT_FAIL,
     2,
     .taken = 0.19,
     .background = 0.01},
    {"the machine's own share is not the profiler's",
     COST_OVERHEAD,
     {0, 0.02, true},
     RESULT_PASS,
     1,
     .taken = 0.024,
     .background = 0.005},
    {"an emulated machine",
     COST_OVERHEAD,
     {80e-6, 0, true},
     RESULT_INCONCLUSIVE,
     3,
     .taken = 0.4,
     .background = 0.08,
     .interrupt_seconds = 300e-6},
    {"the same with no budget", COST_OVERHEAD, NO_BUDGET, RESULT_SKIP, 3, .taken = 0.4,
     .background = 0.08, .interrupt_seconds = 300e-6},
    {"other profilers excuse nothing",
     COST_OVERHEAD,
     {80e-6, 0, true},
     RESULT_FAIL,
     2,
     .taken = 0.25,
     .background = 0.08,
     .interrupt_seconds = 18e-6},
    {"a frugal reader", COST_STEADY_CPU, NO_BUDGET, RESULT_PASS, 1, .steady_shares = {0.1}},
    {"a reader near its budget", COST_STEADY_CPU, NO_BUDGET, RESULT_PASS, 2,
     .steady_shares = {0.4, 0.4}},
    {"a spinner that shares its processor at first", COST_STEADY_CPU, NO_BUDGET, RESULT_FAIL, 2,
     .steady_shares = {0.4, 0.9}},
    {"a spinner that never gets its turn", COST_STEADY_CPU, NO_BUDGET, RESULT_FAIL, 2,
     .steady_shares = {0.1, 0.1}, .demand = 1},
    {"no checkpoints",
     COST_DESCRIPTOR_GROWTH,
     {1, 0, true},
     RESULT_INCONCLUSIVE,
     1,
     .has_no_checkpoints = true},
    {"a leak", COST_DESCRIPTOR_GROWTH, NO_BUDGET, RESULT_FAIL, 2, .descriptors = LEAK},
    {"a cache that fills early", COST_DESCRIPTOR_GROWTH, NO_BUDGET, RESULT_PASS, 1,
     .descriptors = {110, 210, 266, 266, 266, 266}},
    {"a cache that fills in a longer round", COST_DESCRIPTOR_GROWTH, NO_BUDGET, RESULT_PASS, 2,
     .descriptors = LEAK, .levels_off_later = true},
    {"one late step", COST_DESCRIPTOR_GROWTH, NO_BUDGET, RESULT_PASS, 1,
     .descriptors = {10, 10, 10, 10, 10, 900}},
    {"a leak with one lull", COST_DESCRIPTOR_GROWTH, NO_BUDGET, RESULT_FAIL, 2,
     .descriptors = {110, 210, 310, 410, 410, 610}},
};

static void add_round(Judge *judge, const Row *row, bool is_later)
{
    bool is_level = is_later && row->levels_off_later;
    g_autofree char *members =
        g_strdup_printf("'phases': [{'name': 'p', 'cpu_ns': 2e8}], 'facts': {'ft-taken-ppm': %.0f}",
                        row->taken * 1e6);
    g_autoptr(Truth) truth = fixture_truth("ok", members);
    g_autoptr(Profile) profile = fixture_profile("leaf 200", CARRIES_NAMES);
    g_autoptr(GArray) checkpoints = g_array_new(FALSE, FALSE, sizeof(Checkpoint));
    for (int i = 0; i < CHECKPOINTS && !row->has_no_checkpoints; i++) {
        Checkpoint checkpoint = {i * A_STRETCH, .descriptors = is_level ? 9 : row->descriptors[i],
                                 .workload_cpu_seconds = i, .profiler_demand = row->demand,
                                 .profiler_cpu_seconds = i * row->steady_shares[is_later]};
        g_array_append_val(checkpoints, checkpoint);
    }
    Evidence evidence = {
        .truth = truth,
        .profile = profile,
        .events = {.watched = true, .stall.paused_seconds = row->paused_seconds},
        .usage = {row->is_library ? COST_SCOPE_LIBRARY : COST_SCOPE_OWN, row->cpu_seconds,
                  row->bytes, .workloads_cpu_seconds = 0.2, .background_share = row->background,
                  .interrupt_seconds = row->interrupt_seconds, .checkpoints = checkpoints,
                  .hosted.peak_memory_bytes = row->hosted_bytes},
    };
    Holdings alone = {.peak_memory_bytes = row->alone_bytes};
    evidence.usage.alone = row->alone_bytes != 0 ? &alone : NULL;
    assert_true(judge_add_round(judge, &evidence, NULL));
}

static void check_row(void **state)
{
    const Row *row = *state;
    g_autoptr(Expectation) expectation = fixture_expectation("{name: it, phase: p, stack: [leaf]}");
    expectation->cost = kinds[row->cost].cost_case;
    CostBudget budgets[COST_COUNT] = {0};
    budgets[row->cost] = row->budget;
    JudgeSettings settings = {
        .sampling = sampling_at_hz(1000), .only_check = kinds[row->cost].check, .budgets = budgets};
    g_autoptr(Judge) judge = judge_new("a/b", expectation, &settings);
    for (bool is_later = false; judge_next_cpu_ms(judge) > 0; is_later = true)
        add_round(judge, row, is_later);

    g_autoptr(CaseResult) result = judge_result(judge);
    const CheckResult *check = fixture_check(result, kinds[row->cost].check);
    assert_int_equal(check->result, row->result);
    assert_int_equal(check->level, row->budget.given ? LEVEL_MUST : LEVEL_SHOULD);
    assert_int_equal(result->rounds, row->rounds);
    assert_float_equal(result->costs.cpu_seconds, row->rounds * row->cpu_seconds, 1e-6);
    assert_float_equal(result->costs.taken_seconds,
                       row->rounds * 0.2 * (row->taken - row->background), 1e-6);
}

int main(void)
{
    struct CMUnitTest tests[G_N_ELEMENTS(rows)];
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        tests[i] = (struct CMUnitTest){rows[i].name, check_row, .initial_state = (void *)&rows[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
