#include "harness/report/standing.h"
#include "harness/report/score.h"

unsigned standing_count(const CaseResult *result, Standing standing)
{
    unsigned count = 0;
    for (guint i = 0; i < result->checks->len; i++)
        count += standing_of_check(result->checks->pdata[i]) == standing;
    return count;
}

// Of the checks that stand so or, with no standing, of those that are left out.
static char *join_names(const CaseResult *result, const Standing *standing)
{
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < result->checks->len; i++) {
        const CheckResult *check = result->checks->pdata[i];
        if (standing ? standing_of_check(check) == *standing : standing_is_left_out(check))
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", check->name);
    }
    return g_string_free(names, FALSE);
}

char *standing_names(const CaseResult *result, Standing standing)
{
    return join_names(result, &standing);
}

char *standing_names_left_out(const CaseResult *result)
{
    return join_names(result, NULL);
}

static bool has_check(const CaseResult *result, Level level, Result wanted)
{
    for (guint i = 0; i < result->checks->len; i++) {
        const CheckResult *check = result->checks->pdata[i];
        if (check->level == level && check->result == wanted)
            return true;
    }
    return false;
}

bool standing_is_warned_pass(const CaseResult *result)
{
    return result->result == RESULT_PASS && has_check(result, LEVEL_SHOULD, RESULT_FAIL);
}

bool standing_is_excused_failure(const CaseResult *result)
{
    return result->result == RESULT_FAIL && standing_count(result, STANDING_FAILED) == 0 &&
           standing_count(result, STANDING_KNOWN) + standing_count(result, STANDING_NEW) > 0;
}

bool standing_is_new_case(const CaseResult *result)
{
    for (guint i = 0; i < result->checks->len; i++)
        if (!((const CheckResult *)result->checks->pdata[i])->listing.is_new)
            return false;
    return result->checks->len > 0;
}

bool standing_is_left_out(const CheckResult *check)
{
    return (check->result == RESULT_UNSUPPORTED || check->result == RESULT_SKIP) &&
           score_counts_check(check);
}

bool standing_is_partial_pass(const CaseResult *result)
{
    for (guint i = 0; result->result == RESULT_PASS && i < result->checks->len; i++) {
        const CheckResult *check = result->checks->pdata[i];
        if (standing_is_left_out(check))
            return true;
    }
    return false;
}

bool standing_is_known_failure(const CaseResult *result)
{
    return result->result == RESULT_FAIL && standing_count(result, STANDING_KNOWN) > 0 &&
           standing_count(result, STANDING_FAILED) == 0;
}

const char *standing_reason(const CaseResult *result)
{
    if (result->message || result->result == RESULT_PASS)
        return result->message;
    for (guint i = 0; i < result->checks->len; i++) {
        const CheckResult *check = result->checks->pdata[i];
        if (check->result == result->result && check->message)
            return check->message;
    }
    return NULL;
}
