#include "harness/judge/presence.h"

#include "harness/judge/stalls.h"

enum {
    LEAST_SAMPLES_DUE = 20, // chance gives none of these once in 500 million rounds
    MOST_EMPTY_ROUNDS = 3,
};

struct Presence {
    Result result;
    char *message;
    unsigned empty_rounds;
    bool has_seen_workload;
};

Presence *presence_new(const JudgeSettings *settings)
{
    const char *only = settings->only_check ? settings->only_check : settings->only_aspect;
    if (only && !g_str_equal(only, CHECK_NOT_EMPTY))
        return NULL;
    Presence *presence = g_new(Presence, 1);
    *presence = (Presence){RESULT_SKIP, .message = g_strdup("no samples were known to be due")};
    return presence;
}

void presence_free(Presence *presence)
{
    if (presence)
        g_free(presence->message);
    g_free(presence);
}

// Takes `message`.
static void conclude(Presence *presence, Result result, char *message)
{
    presence->result = result;
    g_free(presence->message);
    presence->message = message;
}

static char *describe_emptiness(const Round *round)
{
    g_autofree char *others =
        g_strdup_printf(", and %.0f samples of other processes", round->strangers);
    return g_strdup_printf("the profile has no samples of the workload's %.0f ms of CPU time%s",
                           round->cpu_ns / 1e6, round->strangers > 0 ? others : "");
}

bool presence_add_round(Presence *presence, const Round *round)
{
    if (!presence)
        return false;
    if (round->samples > 0 || round->warm_up->len > 0) {
        presence->has_seen_workload = true;
        if (presence->empty_rounds == 0)
            conclude(presence, RESULT_PASS, g_strdup("the profile has samples of the workload"));
        return false;
    }
    if (round_due(round, round->cpu_ns) - stall_samples(round) < LEAST_SAMPLES_DUE)
        return false;
    conclude(presence, RESULT_FAIL, describe_emptiness(round));
    return ++presence->empty_rounds < MOST_EMPTY_ROUNDS && round->settings->can_run_again;
}

void presence_give_up(Presence *presence, Result result, const char *reason)
{
    if (presence && !presence->has_seen_workload && presence->empty_rounds == 0)
        conclude(presence, result, g_strdup(reason));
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

void presence_fill(const Presence *presence, CaseResult *result)
{
    if (!presence)
        return;
    CheckResult *check = check_result_new(CHECK_NOT_EMPTY, LEVEL_MUST);
    check->result = presence->result;
    check->rule = g_strdup("every profile has samples of the workload");
    check->message = g_strdup(presence->message);
    check->cause = presence->result == RESULT_FAIL ? g_strdup(cause_of(presence)) : NULL;
    check->functions = g_new0(char *, 1);
    g_ptr_array_add(result->checks, check);
}
