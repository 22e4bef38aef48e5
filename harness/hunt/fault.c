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
    if (check_kind_is_automatic(check->kind))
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

void fault_recount(Fault *fault, const CheckResult *check)
{
    fault->level = check->level;
    fault->count = (CheckResult){.kind = check->kind,
                                 .result = check->result,
                                 .is_share = check->is_share,
                                 .observed = check->observed,
                                 .expected = check->expected,
                                 .base = check->base};
}

static void add_fault(GArray *faults, const CheckResult *check, const char *topic, int label)
{
    Fault fault = {.label = label};
    g_strlcpy(fault.check, check->name, sizeof fault.check);
    g_strlcpy(fault.topic, topic, sizeof fault.topic);
    fault_recount(&fault, check);
    g_array_append_val(faults, fault);
}

static const CheckResult *stack_check(const Path *path, const CaseResult *result)
{
    g_autofree char *name = g_strdup_printf("path%u-" PATH_CHECK_STACK, path->label);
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
        add_fault(faults, sampled, CHECK_SAMPLED, path->label);
        return;
    }
    g_autofree char *prefix = g_strdup_printf("path%u-", path->label);
    for (guint i = 0; i < result->checks->len; i++) {
        const CheckResult *check = result->checks->pdata[i];
        if (g_str_has_prefix(check->name, prefix) && is_suspicious(check) &&
            (strict || check->level == LEVEL_MUST)) {
            add_fault(faults, check, check->name + strlen(prefix), path->label);
            return;
        }
    }
}

static bool is_about_whole_program(const CheckResult *check)
{
    return g_str_equal(check->name, CHECK_SAMPLED) || check->kind == CHECK_KIND_SURVIVAL ||
           check->kind == CHECK_KIND_ASPECT || check->kind == CHECK_KIND_PRESENCE;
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
    for (guint i = 0; i < result->checks->len; i++) {
        const CheckResult *check = result->checks->pdata[i];
        if (is_about_whole_program(check) && is_suspicious(check))
            add_fault(faults, check, check->name, ANY_PATH);
    }
    return faults;
}
