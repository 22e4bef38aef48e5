#include "harness/model/exit_code.h"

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

ExitCode exit_code_of_cases(const GPtrArray *cases, bool strict)
{
    bool judged = false, in_doubt = false;
    for (guint i = 0; i < cases->len; i++) {
        const CaseResult *result = cases->pdata[i];
        bool excused = false;
        for (guint j = 0; j < result->checks->len; j++) {
            const CheckResult *check = result->checks->pdata[j];
            if (fails_run(check, strict))
                return EXIT_FAILED;
            in_doubt |= leaves_doubt(check, result, strict);
            excused |= is_flaky_in_doubt(check);
        }
        in_doubt |=
            result->result == RESULT_BROKEN || (result->result == RESULT_INCONCLUSIVE && !excused);
        judged |= !result->control_only &&
                  (result->result == RESULT_PASS || result->result == RESULT_FAIL || excused);
    }
    return judged && !in_doubt ? EXIT_PASSED : EXIT_NO_VERDICT;
}
