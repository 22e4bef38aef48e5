#include "harness/model/exit_code.h"

bool exit_code_is_failed_by(const CheckResult *check, bool strict)
{
    if (check->known)
        return check->result == RESULT_PASS && !check->flaky;
    return (check->result == RESULT_FAIL || check->is_lost) && !check->is_new &&
           (strict || check->level == LEVEL_MUST);
}

// A fault that comes and goes may well land between right and wrong.
static bool leaves_doubt(const CheckResult *check, const CaseResult *result, bool strict)
{
    return check->result == RESULT_INCONCLUSIVE && !check->flaky && !check->is_new &&
           result->result != RESULT_FAIL && (strict || check->level == LEVEL_MUST);
}

static bool is_excused_doubt(const CheckResult *check)
{
    return check->result == RESULT_INCONCLUSIVE && (check->flaky || check->is_new);
}

ExitCode exit_code_of_cases(const GPtrArray *cases, bool strict)
{
    bool judged = false, in_doubt = false;
    for (guint i = 0; i < cases->len; i++) {
        const CaseResult *result = cases->pdata[i];
        bool excused = false;
        for (guint j = 0; j < result->checks->len; j++) {
            const CheckResult *check = result->checks->pdata[j];
            if (exit_code_is_failed_by(check, strict))
                return EXIT_FAILED;
            in_doubt |= leaves_doubt(check, result, strict);
            excused |= is_excused_doubt(check);
        }
        in_doubt |= (result->result == RESULT_BROKEN && !case_result_is_new(result)) ||
                    (result->result == RESULT_INCONCLUSIVE && !excused);
        judged |= !result->control_only &&
                  (result->result == RESULT_PASS || result->result == RESULT_FAIL || excused);
    }
    return judged && !in_doubt ? EXIT_PASSED : EXIT_NO_VERDICT;
}

ExitCode exit_code_of_run(const RunResult *run)
{
    for (guint i = 0; i < run->cases->len; i++)
        if (((const CaseResult *)run->cases->pdata[i])->misspelt)
            return EXIT_USAGE;
    for (guint i = 0; i < run->findings->len; i++)
        if (exit_code_is_failed_by(run->findings->pdata[i], run->strict))
            return EXIT_FAILED;
    return run->problems->len > 0 ? EXIT_FAILED : exit_code_of_cases(run->cases, run->strict);
}
