#include "harness/judge/presence.h"

#include "harness/judge/stalls.h"

enum {
    LEAST_SAMPLES_DUE = 20, // chance gives none of these once in 500 million rounds
    MOST_EMPTY_ROUNDS = 3,
};

typedef struct {
    Verdict verdict;
    unsigned empty_rounds;
    bool has_seen_workload;
} Presence;

static char *describe_emptiness(const Round *round)
{
    g_autofree char *others =
        g_strdup_printf(", and %.0f samples of other processes", round->strangers);
    return g_strdup_printf("the profile has no samples of the workload's %.0f ms of CPU time%s",
                           round->cpu_ns / 1e6, round->strangers > 0 ? others : "");
}

// An empty round fails this check for good, whether or not it is run again.
static bool rejects_round(Verdict *verdict, const Round *round)
{
    Presence *presence = (Presence *)verdict;
    if (round->samples > 0 || round->warm_up->len > 0) {
        presence->has_seen_workload = true;
        if (presence->empty_rounds == 0)
            verdict_set(verdict, RESULT_PASS, g_strdup("the profile has samples of the workload"));
        return false;
    }
    if (round->due - stall_samples(round) < LEAST_SAMPLES_DUE)
        return false;
    verdict_set(verdict, RESULT_FAIL, describe_emptiness(round));
    return ++presence->empty_rounds < MOST_EMPTY_ROUNDS && round->settings->can_run_again;
}

static void give_up(Verdict *verdict, Result result, const char *reason)
{
    const Presence *presence = (Presence *)verdict;
    if (!presence->has_seen_workload && presence->empty_rounds == 0)
        verdict_set(verdict, result, g_strdup(reason));
}

static const char *cause_of(const Presence *presence)
{
    if (presence->has_seen_workload)
        return "Another run of the same workload had samples, so this is a race in the profiler, "
               "and can hit any case. It may have started to sample too late, or written its "
               "profile before it had read its buffers.";
    return "The profiler did not notice the process, dropped all of its samples, or wrote its "
           "profile before it had read them.";
}

static void fill(const Verdict *verdict, CheckResult *result)
{
    if (verdict->result == RESULT_FAIL)
        result->cause = g_strdup(cause_of((const Presence *)verdict));
}

static const VerdictType presence_type = {
    .rejects_round = rejects_round,
    .give_up = give_up,
    .fill = fill,
};

bool presence_has(const char *name)
{
    return g_str_equal(name, CHECK_NOT_EMPTY);
}

void presence_open(GPtrArray *verdicts, const Expectation *expectation G_GNUC_UNUSED,
                   const JudgeSettings *settings)
{
    const char *only = settings->only_check ? settings->only_check : settings->only_aspect;
    if (only && !presence_has(only))
        return;
    Verdict verdict = {&presence_type,
                       CHECK_NOT_EMPTY,
                       "every profile has samples of the workload",
                       .kind = CHECK_KIND_PRESENCE,
                       .result = RESULT_SKIP,
                       .message = g_strdup("no samples were known to be due")};
    VERDICTS_ADD(verdicts, (Presence){.verdict = verdict});
}
