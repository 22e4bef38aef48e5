#include "harness/report/score.h"

#include <string.h>

// Keeps a sum such as ten times 0.1 from being rounded down by a whole point.
#define ROUNDING_SLACK 1e-9

enum {
    MUST_WEIGHT = 2, // beside 1 for a `should` check
};

bool score_counts_check(const CheckResult *check)
{
    return check->kind != CHECK_KIND_SURVIVAL && !check_kind_is_automatic(check->kind);
}

// A broken case is like one that did not run, so that a wrong set-up cannot look like a good score.
static Score score_of_result(Result result)
{
    bool is_claimed = result == RESULT_PASS || result == RESULT_FAIL;
    return (Score){result == RESULT_PASS, is_claimed,
                   is_claimed || result == RESULT_UNSUPPORTED || result == RESULT_BROKEN};
}

Score score_of_case(const CaseResult *result)
{
    Score checks = {0}, whole = {0};
    bool has_verdict = result->result == RESULT_PASS || result->result == RESULT_FAIL;
    for (guint i = 0; has_verdict && i < result->checks->len; i++) {
        const CheckResult *check = result->checks->pdata[i];
        // In a failed case, what was skipped for the failure is claimed and lost with it.
        Result counts_as = result->result == RESULT_FAIL && check->result != RESULT_UNSUPPORTED
                               ? RESULT_FAIL
                               : check->result;
        if (score_counts_check(check))
            score_add(&checks, score_of_result(counts_as),
                      check->level == LEVEL_MUST ? MUST_WEIGHT : 1);
    }
    if (checks.claimed == 0)
        return score_of_result(result->result);
    score_add(&whole, checks, 1 / checks.possible);
    return whole;
}

void score_add(Score *sum, Score more, double weight)
{
    sum->earned += weight * more.earned;
    sum->claimed += weight * more.claimed;
    sum->possible += weight * more.possible;
}

static int percent(double part, double whole)
{
    return whole > 0 ? (int)(100 * part / whole + ROUNDING_SLACK) : -1;
}

int score_percent_right(Score score)
{
    return percent(score.earned, score.claimed);
}

int score_percent_claimed(Score score)
{
    return percent(score.claimed, score.possible);
}

char *score_area_of(const char *case_id)
{
    return g_strndup(case_id, strcspn(case_id, "/"));
}
