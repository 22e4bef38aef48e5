#include "harness/hunt/fault.h"

#include "harness/hunt/write_expectation.h"

#include <math.h>
#include <string.h>

// These only choose what is worth a longer look. The judge alone gives verdicts.
enum {
    FEWEST_WRONG_STACKS = 3,
    FEWEST_FAULTS_IN_PROFILE = 20,
    FEWEST_SAMPLES_OF_PATH = 42, // of 58; the mean is no measure, since some paths overshoot
};
static const double least_wrong_share = 0.05, least_lost_share = 0.2;

const CheckResult *fault_find(const Fault *fault, const CaseResult *result)
{
    return result ? check_results_find(result->checks, fault->check) : NULL;
}

bool fault_is_proved(const Fault *fault, const CaseResult *result)
{
    const CheckResult *check = fault_find(fault, result);
    return check && check->result == RESULT_FAIL;
}

static bool is_suspicious(const CheckResult *check)
{
    double miss = fabs(check->observed - check->expected);
    if (check->result == RESULT_FAIL || check->result == RESULT_PASS)
        return check->result == RESULT_FAIL;
    if (check_result_is_automatic(check))
        return miss >= FEWEST_FAULTS_IN_PROFILE;
    if (g_str_equal(check->name, CHECK_SAMPLED))
        return miss >= least_lost_share * check->base;
    return miss >= fmax(FEWEST_WRONG_STACKS, least_wrong_share * check->base);
}

bool fault_is_hinted(const Fault *fault, const CaseResult *result)
{
    const CheckResult *check = fault_find(fault, result);
    return check && is_suspicious(check);
}

const char *fault_kind(const Fault *fault)
{
    return g_str_has_prefix(fault->check, "path") ? strchr(fault->check, '-') + 1 : fault->check;
}

Fault fault_of_check(const CheckResult *check, int label)
{
    Fault fault = {.label = label, .level = check->level};
    g_strlcpy(fault.check, check->name, sizeof fault.check);
    fault.count = (CheckResult){.result = check->result,
                                .is_share = check->is_share,
                                .observed = check->observed,
                                .expected = check->expected,
                                .base = check->base};
    return fault;
}

static void add_fault(GArray *faults, const CheckResult *check, int label)
{
    Fault fault = fault_of_check(check, label);
    g_array_append_val(faults, fault);
}

static const CheckResult *stack_check(const Path *path, const CaseResult *result)
{
    g_autofree char *name = g_strdup_printf("path%u-" CHECK_KIND_STACK, path->label);
    return check_results_find(result->checks, name);
}

bool path_is_judged(const Path *path, const CaseResult *result)
{
    const CheckResult *check = stack_check(path, result);
    return check && (check->result == RESULT_PASS || check->result == RESULT_FAIL);
}

static void suspect_path(GArray *faults, const Path *path, const CaseResult *result, bool strict)
{
    const CheckResult *sampled = check_results_find(result->checks, CHECK_SAMPLED);
    const CheckResult *stack = stack_check(path, result);
    if (sampled && stack && stack->base < FEWEST_SAMPLES_OF_PATH) {
        add_fault(faults, sampled, path->label);
        return;
    }
    g_autofree char *prefix = g_strdup_printf("path%u-", path->label);
    for (guint i = 0; i < result->checks->len; i++) {
        const CheckResult *check = result->checks->pdata[i];
        if (g_str_has_prefix(check->name, prefix) && is_suspicious(check) &&
            (strict || check->level == LEVEL_MUST)) {
            add_fault(faults, check, path->label);
            return;
        }
    }
}

static bool is_about_whole_program(const CheckResult *check)
{
    return g_str_equal(check->name, CHECK_SAMPLED) || check_result_is_survival(check) ||
           g_str_has_prefix(check->name, "profile/");
}

GArray *faults_of_paths(const Plan *plan, const CaseResult *result, bool strict)
{
    GArray *faults = g_array_new(FALSE, FALSE, sizeof(Fault));
    for (unsigned i = 0; i < plan->path_count; i++)
        suspect_path(faults, &plan->paths[i], result, strict);
    return faults;
}

GArray *faults_of_whole(const CaseResult *result)
{
    GArray *faults = g_array_new(FALSE, FALSE, sizeof(Fault));
    for (guint i = 0; i < result->checks->len; i++)
        if (is_about_whole_program(result->checks->pdata[i]) &&
            is_suspicious(result->checks->pdata[i]))
            add_fault(faults, result->checks->pdata[i], ANY_PATH);
    return faults;
}
