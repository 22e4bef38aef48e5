#include "harness/model/exit_code.h"

#include "harness/model/listing.h"

static bool counts(const CheckResult *check, bool strict)
{
    return strict || check->level == LEVEL_MUST;
}

bool exit_code_is_failed_by(const CheckResult *check, bool strict)
{
    Standing standing = standing_of_check(check);
    return standing == STANDING_FIXED ||
           ((standing == STANDING_FAILED || standing == STANDING_WARNING ||
             standing == STANDING_LOST) &&
            counts(check, strict));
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
            bool has_no_verdict = standing_of_check(check) == STANDING_NO_VERDICT;
            in_doubt |= has_no_verdict && counts(check, strict);
            excused |= check->result == RESULT_INCONCLUSIVE && !has_no_verdict;
        }
        in_doubt |=
            result->result == RESULT_BROKEN || (result->result == RESULT_INCONCLUSIVE && !excused);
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
