#include "harness/judge/outcome.h"

static bool can_pass_case(const CheckResult *check, const char *only_check)
{
    return only_check ? g_str_equal(check->name, only_check)
                      : check->level == LEVEL_MUST && check_kind_is_on_samples(check->kind);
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
        // A broken set-up is no warning, whichever check has met it.
        bool matters = check->level == LEVEL_MUST || check->result == RESULT_BROKEN;
        if (counts_as == wanted && (can_pass_case(check, only_check) || (any_must && matters)))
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
