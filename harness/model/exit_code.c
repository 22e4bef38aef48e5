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

bool exit_code_is_in_doubt_by(const CheckResult *check, bool strict)
{
    return standing_of_check(check) == STANDING_NO_VERDICT && counts(check, strict);
}

static bool any_check(const CaseResult *result, bool (*is)(const CheckResult *, bool), bool strict)
{
    for (guint i = 0; i < result->checks->len; i++)
        if (is(result->checks->pdata[i], strict))
            return true;
    return false;
}

static bool is_excused(const CheckResult *check, bool strict G_GNUC_UNUSED)
{
    return check->result == RESULT_INCONCLUSIVE && standing_of_check(check) != STANDING_NO_VERDICT;
}

bool exit_code_is_failed_by_case(const CaseResult *result, bool strict)
{
    return any_check(result, exit_code_is_failed_by, strict);
}

bool exit_code_is_spoilt_by(const CaseResult *result, bool strict)
{
    return exit_code_is_failed_by_case(result, strict) ||
           any_check(result, exit_code_is_in_doubt_by, strict) || result->result == RESULT_BROKEN ||
           (result->result == RESULT_INCONCLUSIVE && !any_check(result, is_excused, strict));
}

ExitCode exit_code_of_cases(const GPtrArray *cases, bool strict)
{
    bool judged = false, in_doubt = false;
    for (guint i = 0; i < cases->len; i++) {
        const CaseResult *result = cases->pdata[i];
        if (exit_code_is_failed_by_case(result, strict))
            return EXIT_FAILED;
        in_doubt |= exit_code_is_spoilt_by(result, strict);
        judged |= !result->control_only &&
                  (result->result == RESULT_PASS || result->result == RESULT_FAIL ||
                   any_check(result, is_excused, strict));
    }
    return judged && !in_doubt ? EXIT_PASSED : EXIT_NO_VERDICT;
}

ExitCode exit_code_of_run(const RunResult *run)
{
    for (guint i = 0; i < run->cases->len; i++)
        if (((const CaseResult *)run->cases->pdata[i])->misspelt)
            return EXIT_USAGE;
    for (guint i = 0; i < run->checks->len; i++)
        if (exit_code_is_failed_by(run->checks->pdata[i], run->strict))
            return EXIT_FAILED;
    return run->problems->len > 0 ? EXIT_FAILED : exit_code_of_cases(run->cases, run->strict);
}
