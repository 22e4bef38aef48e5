#include "harness/judge/tests/fixtures.h"
#include "harness/model/exit_code.h"
#include "harness/model/listing.h"

#include <string.h>

enum {
    CARRIES_ALL = CARRIES_NAMES | CARRIES_MODULES | CARRIES_PIDS | CARRIES_TIDS |
                  CARRIES_THREAD_NAMES | CARRIES_KERNEL_MARKS,
};

// At 1000 Hz, 200 samples are due for the phase.
#define MEASURED "'phases': [{'name': 'p', 'cpu_ns': 2e8}], 'facts': {'eintr': 3}, 'tids': [101]"
#define WARMED_UP                                                                                  \
    "'warmup_ns': 300000000, 'phases': [{'name': 'p', 'cpu_ns': 2e8, 'warmup_ns': 2e8}]"
#define PHASE "phase: p, stack: [top, leaf]"
#define BRIEF "brief_phase: p, stack: [top, leaf]"
#define TWENTY_DUE "'phases': [{'name': 'p', 'cpu_ns': 2e7}]"
#define WHOLE_OR "of: [leaf], stack: [[top, leaf], [<error>, leaf]], or_counted: unwind.failed"
#define NONE_IN_CHILD "counter: unwind.failed, at_most: 0, process: child"
#define GOOD "top;leaf 200"

// One round of one check, named "it". A member that is left out has the value of a healthy run.
typedef struct {
    const char *name, *check, *profile;
    Result result;
    unsigned format_lacks, lacks;
    bool no_truth, in_verify, shared, counts_harness, has_company;
    bool lists_zero;         // another reason has a total of 0, and no count for any process
    bool maps_all;           // a counter that is left out is then 0
    const char *says;        // a part of its message
    const char *other_check; // in the same expectation
    const char *truth, *status;
    const char *counters; // the value of unwind.no_info for pids: "100=5 200=7"; 0 is global
    const char *workload_fault, *profiler_fault;
} Row;

static Counters *parse_counters(const char *text)
{
    if (!text)
        return NULL;
    Counters *counters = counters_new();
    for (char *rest = (char *)text; *rest;) {
        int32_t pid = g_ascii_strtoll(rest, &rest, 10);
        CounterSet *set =
            pid ? &counters_add_process(counters, pid, "app")->counters : &counters->global;
        counter_set_add(set, COUNTER_UNWIND_NO_INFO, g_ascii_strtoull(rest + 1, &rest, 10));
    }
    return counters;
}

// Adds the same round for as long as the judge asks for one, but at most `rounds` times.
static CaseResult *judge_row(const Row *row, int rounds, GError **error)
{
    g_autofree char *checks =
        g_strdup_printf("{name: it, %s}, %s", row->check, row->other_check ? row->other_check : "");
    g_autoptr(Expectation) expectation = fixture_expectation(checks);
    g_autoptr(Truth) truth =
        fixture_truth(row->status ? row->status : "ok", row->truth ? row->truth : MEASURED);
    g_autoptr(Profile) profile =
        row->profile ? fixture_profile(row->profile, CARRIES_ALL & ~row->format_lacks) : NULL;
    g_autoptr(Counters) counters = parse_counters(row->counters);
    for (int reason = 0; row->maps_all && reason < UNWIND_OUTCOME_COUNT; reason++)
        counters->absence[reason] = ABSENCE_ZERO;
    if (row->lists_zero)
        counter_set_add(&counters->global, COUNTER_UNWIND_NO_MAPPING, 0);
    Evidence evidence = {
        .has_company = row->has_company,
        .truth = row->no_truth ? NULL : truth,
        .profile = profile,
        .counters = counters,
        .events = {.watched = !row->in_verify,
                   .mishap = row->profiler_fault ? MISHAP_BAD_OUTPUT : MISHAP_NONE,
                   .detail = row->profiler_fault,
                   .workload.hang = row->workload_fault},
    };
    JudgeSettings settings = {.sampling = sampling_at_hz(1000),
                              .lacks = row->lacks,
                              .shared_profile = row->shared,
                              .counts_harness = row->counts_harness};
    g_autoptr(Judge) judge = judge_new("a/b", expectation, &settings);
    while (rounds-- > 0 && judge_next_cpu_ms(judge) > 0)
        if (!judge_add_round(judge, &evidence, error))
            return NULL;
    return judge_result(judge);
}

static void check_rows(const Row *rows, size_t count)
{
    for (const Row *row = rows; row < rows + count; row++) {
        g_autoptr(CaseResult) result = judge_row(row, 1, NULL);
        const CheckResult *check = fixture_check(result, "it");
        if (check->result != row->result || (row->says && !strstr(check->message, row->says)))
            fail_msg("%s: %s: %s", row->name, result_name(check->result), check->message);
    }
}

static void phases_are_neither_lost_nor_doubled(void **state G_GNUC_UNUSED)
{
    static const Row rows[] = {
        {"all there", PHASE, GOOD, .result = RESULT_PASS},
        {"half", PHASE, "top;leaf 100", RESULT_FAIL, .says = "100 matching samples where 200"},
        {"doubled", PHASE, "top;leaf 400", RESULT_FAIL, .says = "200%; 90% to 110% is right"},
        {"fits both", PHASE, "top;leaf 165", RESULT_INCONCLUSIVE, .says = "too few samples"},
        {"fits neither", PHASE, "top;leaf 82000", RESULT_INCONCLUSIVE, .says = "not far enough",
         .truth = "'phases': [{'name': 'p', 'cpu_ns': 1e11}]"},
        {"empty", PHASE, "", RESULT_FAIL, .says = "no samples"},
        {"nothing due", PHASE, "x 9", RESULT_INCONCLUSIVE,
         .truth = "'phases': [{'name': 'p', 'cpu_ns': 0}]"},
        {"brief", BRIEF, "top;leaf 19", RESULT_PASS, .truth = TWENTY_DUE},
        {"brief, and half there", BRIEF, "top;leaf 10", RESULT_INCONCLUSIVE, .truth = TWENTY_DUE},
        {"brief, and lost", BRIEF, "other 50", RESULT_FAIL, .truth = TWENTY_DUE},
        {"an absurd count", PHASE, "top;leaf 1e300", .result = RESULT_FAIL},
        {"in its process", PHASE ", process: child", "top;leaf 200 200\ntop;leaf 200 100",
         .result = RESULT_PASS},
        {"in another", PHASE ", process: child", GOOD, .result = RESULT_FAIL},
        {"in its thread", PHASE ", thread_name: 'w*'", "top;leaf 200 100 w1\ntop;leaf 200 100 x",
         .result = RESULT_PASS},
        {"known warm-up", "phase: p, stack: [leaf]", GOOD "\nft_warm_up;leaf 200", RESULT_PASS,
         .truth = WARMED_UP},
        {"warm-up may hide a loss", "phase: p, stack: ['*']", "leaf 200", RESULT_INCONCLUSIVE,
         .says = "may be from the warm-up", .truth = WARMED_UP},
        {"but not of a named function", PHASE, GOOD, RESULT_PASS, .truth = WARMED_UP},
        {"warm-up runs no function of the case", "phase: p, stack: [leaf]", "leaf 400", RESULT_FAIL,
         .truth = WARMED_UP},
        {"a sample that another check knows is no warm-up", "phase: p, stack: ['*']", "leaf 200",
         RESULT_PASS, .truth = WARMED_UP, .other_check = "{name: other, phase: p, stack: [leaf]}"},
    };
    check_rows(rows, G_N_ELEMENTS(rows));
}

#define WHOLE "of: [leaf], stack: [top, leaf]"

static void shares_allow_strays_and_need_samples(void **state G_GNUC_UNUSED)
{
    static const Row rows[] = {
        {"a few strays", WHOLE, GOOD "\nleaf 2\nother 500", .result = RESULT_PASS},
        {"a tenth", WHOLE, "top;leaf 180\nleaf 20", RESULT_FAIL,
         .says = "20 of 200 samples do not"},
        {"too few to say", WHOLE, "top;leaf 20\nother 180", .result = RESULT_INCONCLUSIVE},
        {"a share", WHOLE ", share: 0.75", "top;leaf 750\nleaf 250", .result = RESULT_PASS},
        {"a low share", WHOLE ", share: 0.75", "top;leaf 500\nleaf 500", .result = RESULT_FAIL},
        {"a high share", WHOLE ", share: 0.75", "top;leaf 900\nleaf 100", .result = RESULT_FAIL},
        {"never", "never: [bad]", GOOD, .result = RESULT_PASS},
        {"but here", "never: [bad]", GOOD "\nbad 40", .result = RESULT_FAIL},
        {"but elsewhere", "never: [bad], of: [top]", GOOD "\nbad 40", .result = RESULT_PASS},
        {"never, on nothing", "never: [bad]", "", .result = RESULT_FAIL},
        {"nothing, and no truth", WHOLE, "", RESULT_FAIL, .no_truth = true, .in_verify = true},
        {"a rare frame may be absent", WHOLE, "other 200", .result = RESULT_INCONCLUSIVE},
        {"but not for ever", WHOLE, "other 2000", RESULT_FAIL, .says = "no samples that match"},
        {"nor one of a phase", WHOLE, "other 200", RESULT_FAIL, .no_truth = true, .in_verify = true,
         .other_check = "{name: other, " PHASE "}"},
        {"nor where a phase is lost", WHOLE, "_ 200", RESULT_FAIL,
         .other_check = "{name: other, phase: p, stack: [x]}"},
        {"what is left of a lost phase", WHOLE, "top;leaf 3", RESULT_SKIP, .says = "lost a phase",
         .other_check = "{name: other, " PHASE "}"},
        {"warm-up hides no wrong stack", WHOLE, "other;leaf 200", RESULT_FAIL, .truth = WARMED_UP},
        {"nor do dropped warm-up samples", "never: [top]", GOOD, RESULT_FAIL, .truth = WARMED_UP,
         .other_check = "{name: other, " PHASE "}"},
        {"short stacks may be the first", WHOLE, "top;leaf 175\nleaf 25", RESULT_FAIL,
         .says = "set `warmup_ms`"},
        {"warm-up is no stray", "never: [<error>]", GOOD "\n!;_ 100", RESULT_INCONCLUSIVE,
         .truth = WARMED_UP},
    };
    check_rows(rows, G_N_ELEMENTS(rows));
}

#define COUNTER "counter: unwind.no_info, "

static void counters_and_facts(void **state G_GNUC_UNUSED)
{
    static const Row rows[] = {
        {"summed over ours", COUNTER "at_least: 12, at_most: 12", GOOD, RESULT_PASS,
         .counters = "100=5 200=7 300=9 0=21"},
        {"one process", COUNTER "at_most: 6, process: child", GOOD, RESULT_FAIL, .says = "it is 7",
         .counters = "100=5 200=7"},
        {"else global", COUNTER "at_least: 21", GOOD, RESULT_PASS, .counters = "0=21"},
        {"not in system mode", COUNTER "at_least: 21", GOOD, RESULT_UNSUPPORTED, .counters = "0=21",
         .shared = true},
        {"a floor holds with the harness counted", COUNTER "at_least: 21", GOOD, RESULT_PASS,
         .counters = "0=21", .counts_harness = true},
        {"a ceiling does not", COUNTER "at_most: 19", GOOD, RESULT_UNSUPPORTED, .says = "streams",
         .counters = "0=21", .counts_harness = true},
        {"nor another run's", COUNTER "at_least: 1", GOOD, RESULT_FAIL, .counters = "300=9 0=9"},
        {"absent", COUNTER "share: 0", GOOD, RESULT_FAIL, .says = "not reported", .counters = ""},
        {"no file", COUNTER "share: 0", GOOD, RESULT_FAIL, .says = "wrote no counters"},
        {"none given", COUNTER "share: 0", GOOD, RESULT_SKIP, .says = "--counters",
         .in_verify = true},
        {"none by design", COUNTER "share: 0", GOOD, RESULT_UNSUPPORTED, .lacks = ABILITY_COUNTERS},
        {"zero", COUNTER "share: 0", GOOD, RESULT_PASS, .counters = "100=0"},
        {"zero of nothing", COUNTER "share: 0", "", RESULT_FAIL, .counters = "100=0"},
        {"all", COUNTER "share: 1", GOOD, RESULT_PASS, .counters = "100=200"},
        {"more than all", COUNTER "share: 1", GOOD, RESULT_FAIL, .counters = "100=400"},
        {"a phase", COUNTER "phase: p", GOOD, RESULT_PASS, .counters = "100=200"},
        {"a lost phase", COUNTER "phase: p", GOOD, RESULT_FAIL, .counters = "100=20"},
        {"any reason", "counter: unwind.failed, phase: p", GOOD, RESULT_PASS,
         .counters = "100=200"},
        {"none in this process", NONE_IN_CHILD, GOOD, RESULT_PASS, .counters = "100=200",
         .maps_all = true},
        {"a total of 0 is in no process", NONE_IN_CHILD, GOOD, RESULT_PASS,
         .counters = "100=200 200=0", .lists_zero = true},
        {"in some process", NONE_IN_CHILD, GOOD, RESULT_FAIL, .says = "not reported",
         .counters = "0=200", .maps_all = true},
        {"marked, in company", WHOLE_OR, "!;leaf 200", RESULT_PASS, .has_company = true},
        {"cut, in company", WHOLE_OR, "leaf 200", RESULT_INCONCLUSIVE, .has_company = true},
        {"whole", WHOLE_OR, GOOD, RESULT_PASS, .counters = ""},
        {"marked", WHOLE_OR, "!;leaf 200", RESULT_PASS, .counters = "100=0"},
        {"counted", WHOLE_OR, "top;leaf 100\nleaf 100", RESULT_PASS, .counters = "100=100",
         .lacks = ABILITY_ERROR_FRAMES},
        {"cut in silence", WHOLE_OR, "leaf 200", RESULT_FAIL, .says = "neither",
         .counters = "100=0"},
        {"a mark and its count are one sample", WHOLE_OR, "!;leaf 100\nleaf 100", RESULT_FAIL,
         .counters = "100=100"},
        {"a fact", "fact: eintr, at_most: 3", GOOD, .result = RESULT_PASS},
        {"a bad fact", "fact: eintr, at_most: 2", GOOD, .result = RESULT_FAIL},
        {"no harm from no sampling", "fact: eintr, at_most: 3", "", .result = RESULT_INCONCLUSIVE},
        {"and that has failed", "fact: eintr, at_most: 3", "", RESULT_SKIP, .says = "lost a phase",
         .other_check = "{name: other, " PHASE "}"},
        {"harm without sampling", "fact: eintr, at_most: 2", "", RESULT_FAIL,
         .other_check = "{name: other, " PHASE "}"},
    };
    check_rows(rows, G_N_ELEMENTS(rows));
}

static void whose_samples_and_what_can_be_judged(void **state G_GNUC_UNUSED)
{
    static const Row rows[] = {
        {"strangers", PHASE, GOOD "\ntop;leaf 900 300", .result = RESULT_PASS},
        {"another run's pid", PHASE, GOOD " 300", RESULT_FAIL, .says = "another run"},
        {"another run's tid", PHASE, GOOD " 300", RESULT_FAIL, .says = "another run",
         .format_lacks = CARRIES_PIDS},
        {"our tid", PHASE, GOOD " 101", RESULT_PASS, .format_lacks = CARRIES_PIDS},
        {"shared, without pids", PHASE, GOOD, RESULT_BROKEN, .format_lacks = CARRIES_PIDS,
         .shared = true},
        {"a lack", PHASE ", needs: [jit-maps]", GOOD, RESULT_UNSUPPORTED, .says = "lacks jit-maps",
         .lacks = ABILITY_JIT_MAPS},
        {"a format's", "phase: p, stack: ['*@a']", GOOD, RESULT_UNSUPPORTED,
         .says = "lacks modules", .format_lacks = CARRIES_MODULES},
        {"is no excuse when empty", "phase: p, stack: ['*@a']", "", RESULT_FAIL,
         .format_lacks = CARRIES_MODULES},
        {"nor is missing data", "phase: p, stack: ['*@a']", GOOD, .result = RESULT_FAIL},
        {"names that we looked up", PHASE, GOOD, RESULT_PASS, .format_lacks = CARRIES_NAMES},
        {"no truth given", PHASE, GOOD, RESULT_SKIP, .no_truth = true, .in_verify = true},
    };
    check_rows(rows, G_N_ELEMENTS(rows));
}

static void faults_give_the_case_its_result(void **state G_GNUC_UNUSED)
{
    static const struct {
        Row row; // its result is the case's
        Result workload, profiler;
    } rows[] = {
        {{"well", PHASE, GOOD, .result = RESULT_PASS}, RESULT_PASS, RESULT_PASS},
        {{"verify", PHASE, GOOD, RESULT_PASS, .in_verify = true}, RESULT_PASS, RESULT_SKIP},
        {{"harmed", PHASE, "", RESULT_FAIL, .status = "harmed"}, RESULT_FAIL, RESULT_PASS},
        {{"hung", PHASE, NULL, RESULT_FAIL, .no_truth = true, .workload_fault = "it hung"},
         RESULT_FAIL,
         RESULT_SKIP},
        {{"crashed", PHASE, NULL, RESULT_FAIL, .profiler_fault = "SEGV"}, RESULT_PASS, RESULT_FAIL},
        {{"skipped", PHASE, "", RESULT_SKIP, .status = "skip"}, RESULT_SKIP, RESULT_SKIP},
        {{"broken", PHASE, GOOD, RESULT_BROKEN, .status = "broken"}, RESULT_BROKEN, RESULT_BROKEN},
        {{"no truth", PHASE, GOOD, RESULT_BROKEN, .no_truth = true}, RESULT_SKIP, RESULT_PASS},
        {{"not run", PHASE ", needs: [static]", GOOD, RESULT_UNSUPPORTED, .lacks = ABILITY_STATIC},
         RESULT_UNSUPPORTED,
         RESULT_UNSUPPORTED},
        {{"a warning", PHASE, GOOD, RESULT_PASS,
          .other_check = "{name: w, level: should, never: [top]}"},
         RESULT_PASS,
         RESULT_PASS},
        {{"a fact alone", "fact: eintr, at_most: 3", GOOD, .result = RESULT_SKIP},
         RESULT_PASS,
         RESULT_PASS},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(CaseResult) result = judge_row(&rows[i].row, 9, NULL);
        if (result->result != rows[i].row.result || result->rounds > 1 ||
            fixture_check(result, CHECK_WORKLOAD_SURVIVES)->result != rows[i].workload ||
            fixture_check(result, CHECK_PROFILER_SURVIVES)->result != rows[i].profiler)
            fail_msg("%s: the case is %s", rows[i].row.name, result_name(result->result));
    }
}

static void rounds_pool_and_have_a_limit(void **state G_GNUC_UNUSED)
{
    Row rare = {.check = WHOLE, .profile = "top;leaf 40\nother 160"};
    g_autoptr(CaseResult) pooled = judge_row(&rare, 99, NULL);
    assert_int_equal(pooled->result, RESULT_PASS);
    assert_int_equal(pooled->rounds, 2);
    assert_string_equal(pooled->folded, "other 320\ntop;leaf 80\n");
    assert_int_equal(pooled->seed, 7);

    rare.profile = "top;leaf 1\nother 199";
    g_autoptr(CaseResult) starved = judge_row(&rare, 99, NULL);
    assert_int_equal(starved->result, RESULT_INCONCLUSIVE);
    assert_int_equal(starved->rounds, 4); // 1, 4, 16 and 64 times the first
}

static void a_later_round_can_harm_but_not_undo_a_verdict(void **state G_GNUC_UNUSED)
{
    g_autoptr(Expectation) expectation = fixture_expectation("{name: it, " PHASE "}");
    g_autoptr(Truth) truth = fixture_truth("ok", MEASURED);
    g_autoptr(Profile) bad = fixture_profile("top;leaf 100", CARRIES_ALL);
    g_autoptr(Profile) more = fixture_profile("top;leaf 300", CARRIES_ALL);
    g_autoptr(Judge) judge =
        judge_new("a/b", expectation, &(JudgeSettings){.sampling = sampling_at_hz(1000)});
    assert_int_equal(judge_next_cpu_ms(judge), 200);
    judge_add_round(judge, &(Evidence){truth, .profile = bad}, NULL);
    assert_int_equal(judge_next_cpu_ms(judge), 0);
    judge_add_round(judge, &(Evidence){truth, .profile = more}, NULL);
    judge_add_round(judge, &(Evidence){.events.workload.hang = "it was blocked"}, NULL);
    g_autoptr(CaseResult) result = judge_result(judge);
    assert_int_equal(fixture_check(result, "it")->result, RESULT_FAIL);
    assert_int_equal(fixture_check(result, CHECK_WORKLOAD_SURVIVES)->result, RESULT_FAIL);
}

static void a_failure_shows_the_closest_common_stacks(void **state G_GNUC_UNUSED)
{
    Row row = {.check = PHASE,
               .profile = "noise 3\nmain;leaf 150\n_@/lib/a.so 47\nelse 200",
               .other_check = "{name: other, phase: q, stack: [else]}",
               .truth = "'phases': [{'name': 'p', 'cpu_ns': 2e8}, {'name': 'q', 'cpu_ns': 2e8}]"};
    g_autoptr(CaseResult) result = judge_row(&row, 1, NULL);
    const GPtrArray *stacks = fixture_check(result, "it")->near_stacks;
    const NearStack *first = stacks->pdata[0], *second = stacks->pdata[1],
                    *third = stacks->pdata[2];
    assert_int_equal(first->count, 150);
    assert_string_equal(first->frames[first->parts_at], "main");
    assert_string_equal(first->note, "this should be top, the caller of leaf");
    assert_string_equal(second->frames[0], "(no name)@a.so");
    assert_string_equal(third->frames[0], "noise");
}

static void names_that_the_truth_lacks_are_errors(void **state G_GNUC_UNUSED)
{
    static const Row rows[] = {
        {.check = "phase: q, stack: [a]",
         .says = "test.yaml:2: unknown phase 'q'; did you mean 'p'"},
        {.check = PHASE ", process: chlid", .says = "role 'chlid'; did you mean 'child'"},
        {.check = "fact: intr, at_most: 0", .says = "unknown fact 'intr'"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(judge_row(&rows[i], 1, &error));
        assert_non_null(strstr(error ? error->message : "", rows[i].says));
    }
}

static void exit_codes(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *name;
        Result of_case, of_check;
        int code;
        bool should, strict, known, flaky, control_only;
    } rows[] = {
        {"a pass", RESULT_PASS, RESULT_PASS, .code = 0},
        {"a failure", RESULT_FAIL, RESULT_FAIL, .code = 1},
        {"a known failure", RESULT_FAIL, RESULT_FAIL, 0, .known = true},
        {"a known one that passes", RESULT_PASS, RESULT_PASS, 1, .known = true},
        {"a flaky one", RESULT_PASS, RESULT_PASS, 0, .known = true, .flaky = true},
        {"a warning", RESULT_PASS, RESULT_FAIL, 0, .should = true},
        {"a strict warning", RESULT_PASS, RESULT_FAIL, 1, .should = true, .strict = true},
        {"doubt", RESULT_INCONCLUSIVE, RESULT_INCONCLUSIVE, .code = 3},
        {"doubt about a should", RESULT_PASS, RESULT_INCONCLUSIVE, 0, .should = true},
        {"flaky doubt", RESULT_INCONCLUSIVE, RESULT_INCONCLUSIVE, 0, .known = true, .flaky = true},
        {"broken", RESULT_BROKEN, RESULT_BROKEN, 3, .known = true},
        {"nothing judged", RESULT_UNSUPPORTED, RESULT_UNSUPPORTED, .code = 3},
        {"only the control", RESULT_PASS, RESULT_PASS, 3, .control_only = true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(RunResult) run = run_result_new();
        CaseResult *result = case_result_new("a/b");
        CheckResult *check =
            check_result_new("it", CHECK_KIND_NUMBER, rows[i].should ? LEVEL_SHOULD : LEVEL_MUST);
        g_ptr_array_add(run->cases, result);
        g_ptr_array_add(result->checks, check);
        result->result = rows[i].of_case;
        result->control_only = rows[i].control_only;
        check->result = rows[i].of_check;
        if (rows[i].known) {
            check->listing.results = rows[i].flaky ? RESULTS_FLAKY : RESULT_BIT(RESULT_FAIL);
            check->listing.reason = g_strdup("known");
        }
        if ((int)exit_code_of_cases(run->cases, rows[i].strict) != rows[i].code)
            fail_msg("%s", rows[i].name);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(phases_are_neither_lost_nor_doubled),
        cmocka_unit_test(shares_allow_strays_and_need_samples),
        cmocka_unit_test(counters_and_facts),
        cmocka_unit_test(whose_samples_and_what_can_be_judged),
        cmocka_unit_test(faults_give_the_case_its_result),
        cmocka_unit_test(rounds_pool_and_have_a_limit),
        cmocka_unit_test(a_later_round_can_harm_but_not_undo_a_verdict),
        cmocka_unit_test(a_failure_shows_the_closest_common_stacks),
        cmocka_unit_test(names_that_the_truth_lacks_are_errors),
        cmocka_unit_test(exit_codes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
