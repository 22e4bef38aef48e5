#include "harness/report/score.h"

#include "harness/judge/judge.h"

#include <math.h>
#include <string.h>

// Keeps a sum such as ten times 0.1 from being rounded down by a whole point.
#define ROUNDING_SLACK 1e-9

enum {
    MUST_WEIGHT = 2, // beside 1 for a `should` check
};

// Every case has these, and most profilers pass them: they would be free points.
static bool is_in_every_case(const CheckResult *check)
{
    return strcmp(check->name, CHECK_WORKLOAD_SURVIVES) == 0 ||
           strcmp(check->name, CHECK_PROFILER_SURVIVES) == 0 || check_result_is_automatic(check);
}

static double score_of_result(Result result)
{
    if (result == RESULT_PASS)
        return 1;
    return result == RESULT_FAIL || result == RESULT_UNSUPPORTED ? 0 : NAN;
}

double score_of_case(const CaseResult *result)
{
    Score checks = {0};
    for (guint i = 0; result->result == RESULT_PASS && i < result->checks->len; i++) {
        const CheckResult *check = result->checks->pdata[i];
        int weight = check->level == LEVEL_MUST ? MUST_WEIGHT : 1;
        for (int share = 0; share < weight && !is_in_every_case(check); share++)
            score_add(&checks, score_of_result(check->result));
    }
    return checks.count > 0 ? score_mean(checks) : score_of_result(result->result);
}

void score_add(Score *score, double earned)
{
    if (isnan(earned))
        return;
    score->earned += earned;
    score->count++;
}

double score_mean(Score score)
{
    return score.count > 0 ? score.earned / score.count : NAN;
}

int score_percent(Score score)
{
    return score.count > 0 ? (int)(100 * score_mean(score) + ROUNDING_SLACK) : -1;
}

char *score_area_of(const char *case_id)
{
    return g_strndup(case_id, strcspn(case_id, "/"));
}
