#include "harness/judge/outcome.h"

#include "harness/judge/judge.h"

static bool can_pass_case(const CheckResult *check, const char *only_check)
{
    return only_check ? g_str_equal(check->name, only_check)
                      : check->level == LEVEL_MUST && check->on_samples;
}

// The first check with this result, among those that can pass the case and, with `any_must`, the
// other `must` checks.
static const CheckResult *find(const CaseResult *result, Result wanted, const char *only_check,
                               bool any_must)
{
    for (guint i = 0; i < result->checks->len; i++) {
        const CheckResult *check = result->checks->pdata[i];
        // A failed `should` check is a warning, even where it is the only one.
        Result counts_as = check->level == LEVEL_SHOULD && check->result == RESULT_FAIL
                               ? RESULT_PASS
                               : check->result;
        if (counts_as == wanted &&
            (can_pass_case(check, only_check) || (any_must && check->level == LEVEL_MUST)))
            return check;
    }
    return NULL;
}

void outcome_of_case(CaseResult *result, const char *only_check)
{
    static const struct {
        Result result;
        bool from_any_must, explains_case;
    } order[] = {
        {RESULT_BROKEN, true, true}, {RESULT_FAIL, true, false}, {RESULT_INCONCLUSIVE, true, false},
        {RESULT_PASS, false, false}, {RESULT_SKIP, false, true}, {RESULT_UNSUPPORTED, false, true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        const CheckResult *check =
            find(result, order[i].result, only_check, order[i].from_any_must);
        if (check) {
            result->result = order[i].result;
            result->message = order[i].explains_case ? g_strdup(check->message) : NULL;
            return;
        }
    }
    result->result = RESULT_SKIP;
    result->message = g_strdup("the expectation has no `must` check on samples, so it cannot pass");
}

static bool fails_run(const CheckResult *check, bool strict)
{
    if (check->known)
        return check->result == RESULT_PASS && !check->flaky;
    return check->result == RESULT_FAIL && (strict || check->level == LEVEL_MUST);
}

// A fault that comes and goes may well land between right and wrong.
static bool leaves_doubt(const CheckResult *check, const CaseResult *result, bool strict)
{
    return check->result == RESULT_INCONCLUSIVE && !check->flaky && result->result != RESULT_FAIL &&
           (strict || check->level == LEVEL_MUST);
}

static bool is_flaky_in_doubt(const CheckResult *check)
{
    return check->result == RESULT_INCONCLUSIVE && check->flaky;
}

int judge_exit_code(const GPtrArray *cases, bool strict)
{
    bool judged = false, in_doubt = false;
    for (guint i = 0; i < cases->len; i++) {
        const CaseResult *result = cases->pdata[i];
        bool excused = false;
        for (guint j = 0; j < result->checks->len; j++) {
            const CheckResult *check = result->checks->pdata[j];
            if (fails_run(check, strict))
                return 1;
            in_doubt |= leaves_doubt(check, result, strict);
            excused |= is_flaky_in_doubt(check);
        }
        in_doubt |=
            result->result == RESULT_BROKEN || (result->result == RESULT_INCONCLUSIVE && !excused);
        judged |= !result->control_only &&
                  (result->result == RESULT_PASS || result->result == RESULT_FAIL || excused);
    }
    return judged && !in_doubt ? 0 : 3;
}
