#include "harness/judge/blame.h"
#include "harness/judge/tests/fixtures.h"

#define OURS_ENDED(stage, how)                                                                     \
    .workload = {.is_gone = true, .is_our_child = true, .last_stage = (stage), .bad_end = (how)}
#define LAUNCHED_ENDED(stage) .workload = {.is_gone = true, .last_stage = (stage)}
#define SOLO_ENDED(stage, how) .solo = {.was_run = true, OURS_ENDED(stage, how)}
#define SOLO_TRUTH(how)                                                                            \
    .solo = {.was_run = true,                                                                      \
             OURS_ENDED(STAGE_EXITING, NULL),                                                      \
             .truth = &(Truth){.status = (how), .reason = "errno changed"}}
#define SEGV "was killed by SIGSEGV"

typedef struct {
    const char *name;
    Events events;
    const char *status; // of the truth; NULL if there is none
    bool has_profile;
    Result workload, profiler;
    const char *words; // in one of the two messages
    bool can_weigh;
} Row;

static const Row rows[] = {
    {"all went well",
     {OURS_ENDED(STAGE_EXITING, NULL)},
     "ok",
     true,
     RESULT_PASS,
     RESULT_PASS,
     "it finished",
     true},
    {"a crash under the profiler",
     {OURS_ENDED(STAGE_WORKING, SEGV)},
     NULL,
     true,
     RESULT_FAIL,
     RESULT_PASS,
     "the workload " SEGV,
     false},
    {"a crash before the profiler started",
     {OURS_ENDED(STAGE_STARTING, SEGV)},
     NULL,
     false,
     RESULT_BROKEN,
     RESULT_BROKEN,
     "before any profiler ran",
     false},
    {"an exit with no truth",
     {OURS_ENDED(STAGE_WORKING, NULL)},
     NULL,
     true,
     RESULT_FAIL,
     RESULT_PASS,
     "exited with status 0",
     false},
    {"a deadlock",
     {.workload.hang = "it was blocked"},
     NULL,
     false,
     RESULT_FAIL,
     RESULT_SKIP,
     "hung: it was blocked",
     false},
    {"a launcher that passes a crash on",
     {LAUNCHED_ENDED(STAGE_WORKING), .mishap = MISHAP_ENDED_WITH_WORK,
      .profiler.end = "exited with status 139"},
     NULL,
     false,
     RESULT_FAIL,
     RESULT_SKIP,
     "and the profiler exited with status 139",
     false},
    {"a library that crashes its host",
     {LAUNCHED_ENDED(STAGE_WORKING), .profiler = {.end = SEGV, .is_workload = true}},
     NULL,
     false,
     RESULT_FAIL,
     RESULT_SKIP,
     SEGV " before its end",
     false},
    {"a profiler that dies first",
     {.mishap = MISHAP_ENDED_DURING_WORK, .profiler.end = SEGV},
     NULL,
     false,
     RESULT_SKIP,
     RESULT_FAIL,
     "while the workload was working",
     false},
    {"a profiler that does not stop, though it wrote a profile",
     {.mishap = MISHAP_IGNORED_STOP, .detail = "INT", .profiler.hang = "it was idle"},
     "ok",
     true,
     RESULT_PASS,
     RESULT_FAIL,
     "ignored its stop signal, SIGINT",
     true},
    {"no profile",
     {OURS_ENDED(STAGE_EXITING, NULL)},
     "ok",
     false,
     RESULT_PASS,
     RESULT_FAIL,
     "wrote no profile",
     false},
    {"a full disk excuses the profiler",
     {.mishap = MISHAP_BAD_OUTPUT, .detail = "it is cut short", .full_disk = "out"},
     "ok",
     false,
     RESULT_BROKEN,
     RESULT_BROKEN,
     "holds out is full",
     false},
    {"an error of ours",
     {.mishap = MISHAP_HARNESS_ERROR, .detail = "fork failed"},
     NULL,
     false,
     RESULT_BROKEN,
     RESULT_BROKEN,
     "fork failed",
     false},
    {"an unreadable truth",
     {.workload.truth_error = "truth.json:1: no JSON"},
     NULL,
     true,
     RESULT_BROKEN,
     RESULT_BROKEN,
     "truth.json:1",
     false},
    {"a skip, whose exit code the launcher passed on",
     {.mishap = MISHAP_ENDED_BEFORE_GATE, .profiler.end = "exited with status 77"},
     "skip",
     false,
     RESULT_SKIP,
     RESULT_SKIP,
     "cannot run in this set-up",
     false},
    {"a workload that saw harm",
     {OURS_ENDED(STAGE_WORKING, "exited with status 1")},
     "harmed",
     true,
     RESULT_FAIL,
     RESULT_PASS,
     "",
     false},
    {"a workload that could not set up",
     {0},
     "broken",
     true,
     RESULT_BROKEN,
     RESULT_BROKEN,
     "could not set its case up",
     false},
    {"a crash with no profiler too",
     {OURS_ENDED(STAGE_WORKING, SEGV), SOLO_ENDED(STAGE_WORKING, SEGV)},
     NULL,
     true,
     RESULT_BROKEN,
     RESULT_BROKEN,
     "with no profiler too, the workload " SEGV,
     false},
    {"a crash only under the profiler",
     {OURS_ENDED(STAGE_WORKING, SEGV), SOLO_TRUTH(TRUTH_OK)},
     NULL,
     true,
     RESULT_FAIL,
     RESULT_PASS,
     "the workload " SEGV,
     false},
    {"a workload that skips when it is alone excuses nothing",
     {OURS_ENDED(STAGE_WORKING, SEGV), SOLO_TRUTH(TRUTH_SKIP)},
     NULL,
     true,
     RESULT_FAIL,
     RESULT_PASS,
     "the workload " SEGV,
     false},
    {"a return from main",
     {LAUNCHED_ENDED(STAGE_WORKING), .profiler.end = "exited with status 0",
      SOLO_ENDED(STAGE_WORKING, NULL)},
     NULL,
     true,
     RESULT_BROKEN,
     RESULT_BROKEN,
     "without calling ft_finish",
     false},
    {"a deadlock with no profiler too",
     {.workload.hang = "it was blocked", .solo = {true, .workload.hang = "it was blocked"}},
     NULL,
     false,
     RESULT_BROKEN,
     RESULT_BROKEN,
     "too, the workload hung",
     false},
    {"harm that the workload sees with no profiler too",
     {OURS_ENDED(STAGE_WORKING, "exited with status 1"), SOLO_TRUTH(TRUTH_HARMED)},
     "harmed",
     true,
     RESULT_BROKEN,
     RESULT_BROKEN,
     "harmed (errno changed)",
     false},
    {"a launched workload that crashes before its gate",
     {.mishap = MISHAP_ENDED_BEFORE_GATE,
      .profiler.end = "exited with status 139",
      SOLO_ENDED(STAGE_STARTING, SEGV)},
     NULL,
     false,
     RESULT_BROKEN,
     RESULT_BROKEN,
     SEGV,
     false},
    {"a launcher that dies before the gate of a sound workload",
     {.mishap = MISHAP_ENDED_BEFORE_GATE,
      .profiler.end = SEGV,
      SOLO_TRUTH(TRUTH_OK),
      .perf_rate_limit = 1000,
      .hz = 997},
     NULL,
     false,
     RESULT_SKIP,
     RESULT_FAIL,
     "before the workload reached",
     false},
    {"a rate that the kernel refuses",
     {.mishap = MISHAP_ENDED_BEFORE_GATE,
      .profiler.end = "exited with status 1",
      .perf_rate_limit = 500,
      .hz = 997},
     NULL,
     false,
     RESULT_INCONCLUSIVE,
     RESULT_INCONCLUSIVE,
     "above 500 Hz",
     false},
};

static void check_row(void **state)
{
    const Row *row = *state;
    g_autoptr(Truth) truth = row->status ? fixture_truth(row->status, "'phases': []") : NULL;
    Events events = row->events;
    events.watched = true;
    g_auto(Blame) blame = blame_assign(&events, truth, row->has_profile);
    g_autofree char *said = g_strconcat(blame.workload.message, "\n", blame.profiler.message, NULL);
    assert_int_equal(blame.workload.result, row->workload);
    assert_int_equal(blame.profiler.result, row->profiler);
    if (blame.workload.result == RESULT_FAIL || events.solo.was_run)
        assert_true(blame_needs_solo_run(&events, truth));
    if (blame.workload.result == RESULT_PASS && blame.profiler.result == RESULT_PASS)
        assert_false(blame_needs_solo_run(&events, truth));
    assert_int_equal(blame.can_weigh, row->can_weigh);
    if (!strstr(said, row->words))
        fail_msg("no \"%s\" in: %s", row->words, said);
}

int main(void)
{
    struct CMUnitTest tests[G_N_ELEMENTS(rows)];
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        tests[i] = (struct CMUnitTest){rows[i].name, check_row, .initial_state = (void *)&rows[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
