#include "harness/judge/survival.h"

typedef struct {
    Verdict verdict;
    bool is_of_workload;
} Survival;

static void rule(Verdict *verdict, Result result, const char *message)
{
    if (verdict->result != RESULT_FAIL && (verdict->result != RESULT_PASS || result == RESULT_FAIL))
        verdict_set(verdict, result, g_strdup(message));
}

static void add_round(Verdict *verdict, const Round *round)
{
    Ruling ruling =
        ((Survival *)verdict)->is_of_workload ? round->blame->workload : round->blame->profiler;
    rule(verdict, ruling.result, ruling.message);
}

static const VerdictType survival_type = {
    .add_round = add_round,
    .give_up = rule,
};

static void add_survival(GPtrArray *verdicts, const char *name, const char *rule,
                         bool is_of_workload)
{
    VERDICTS_ADD(verdicts,
                 (Survival){{&survival_type, name, rule, .kind = CHECK_KIND_SURVIVAL,
                             .result = RESULT_INCONCLUSIVE, .message = g_strdup("it was not run")},
                            is_of_workload});
}

void survival_open(GPtrArray *verdicts, const Expectation *expectation G_GNUC_UNUSED,
                   const JudgeSettings *settings G_GNUC_UNUSED)
{
    add_survival(verdicts, CHECK_WORKLOAD_SURVIVES, "the workload runs to its end unharmed", true);
    add_survival(verdicts, CHECK_PROFILER_SURVIVES,
                 "the profiler runs to its end and writes a profile", false);
}
