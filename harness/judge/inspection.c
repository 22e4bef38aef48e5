#include "harness/judge/inspection.h"

#include "harness/judge/suspects.h"

#include <math.h>

struct Inspection {
    const Aspect *aspect;
    bool is_closed; // no round can change its result
    bool is_inspected, wants_round;
    Result result;
    char *message;
    Tally faults;
    Suspects *suspects;
    char *right_value, *wrong_value;
};

Inspection *inspection_new(const Aspect *aspect)
{
    Inspection *inspection = g_new(Inspection, 1);
    *inspection = (Inspection){aspect, .result = RESULT_SKIP, .suspects = suspects_new(),
                               .message = g_strdup("the profile has nothing to judge it by")};
    return inspection;
}

void inspection_free(Inspection *inspection)
{
    if (!inspection)
        return;
    suspects_free(inspection->suspects);
    g_free(inspection->message);
    g_free(inspection->right_value);
    g_free(inspection->wrong_value);
    g_free(inspection);
}

// Takes `message`.
static void conclude(Inspection *inspection, Result result, char *message)
{
    inspection->result = result;
    g_free(inspection->message);
    inspection->message = message;
}

#define FORMATTED(format)                                                                          \
    ({                                                                                             \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        char *text = g_strdup_vprintf(format, arguments);                                          \
        va_end(arguments);                                                                         \
        text;                                                                                      \
    })

void inspection_sound(Inspection *inspection, const Stack *stack)
{
    inspection->faults.base += stack->count;
}

void inspection_faulty(Inspection *inspection, const Stack *stack, int frame, const char *format,
                       ...)
{
    inspection->faults.base += stack->count;
    inspection->faults.observed += stack->count;
    g_autofree char *note = FORMATTED(format);
    suspects_add_fault(inspection->suspects, stack, frame, inspection->aspect->needs, note);
}

void inspection_right(Inspection *inspection, const char *format, ...)
{
    if (!inspection->right_value)
        inspection->right_value = FORMATTED(format);
}

void inspection_wrong(Inspection *inspection, const char *format, ...)
{
    if (!inspection->wrong_value)
        inspection->wrong_value = FORMATTED(format);
}

void inspection_cannot(Inspection *inspection, Result result, const char *format, ...)
{
    conclude(inspection, result, FORMATTED(format));
}

void inspection_give_up(Inspection *inspection, Result result, const char *reason)
{
    if (!inspection->is_closed && !inspection->is_inspected)
        conclude(inspection, result, g_strdup(reason));
    inspection->is_closed = true;
    inspection->wants_round = false;
}

void inspection_require(Inspection *inspection, unsigned lacks, const char *who)
{
    g_autofree char *missing = names_of_bits(ability_names, inspection->aspect->needs & lacks);
    g_autofree char *reason = g_strdup_printf("%s lacks %s", who, missing);
    if (*missing)
        inspection_give_up(inspection, RESULT_UNSUPPORTED, reason);
}

// A fault that is too rare for one case to judge is left to the whole run, not `inconclusive`.
static void weigh_faults(Inspection *inspection, Risks risks)
{
    const Tally *faults = &inspection->faults;
    Bands bands = bands_of_share(faults, 0);
    Weight weight = statistics_weigh(faults, &bands, risks);
    inspection->wants_round =
        weight == WEIGHT_UNDECIDED && statistics_looks_too_high(faults, &bands, risks);
    Result result = weight == WEIGHT_TOO_HIGH ? RESULT_FAIL
                    : weight == WEIGHT_RIGHT  ? RESULT_PASS
                                              : RESULT_SKIP;
    if (result == RESULT_SKIP && faults->observed == 0 && inspection->right_value) {
        conclude(inspection, RESULT_PASS, g_strdup(inspection->right_value));
        return;
    }
    conclude(inspection, result,
             g_strdup_printf("%.0f of %.0f samples are faulty: %.3g%%%s", faults->observed,
                             faults->base, 100 * faults->observed / faults->base,
                             result == RESULT_FAIL   ? "; up to 1% is right"
                             : result == RESULT_SKIP ? ". One case cannot tell from that; they "
                                                       "count for the whole run"
                                                     : ""));
}

void inspection_add_round(Inspection *inspection, const Round *round, Risks risks)
{
    inspection_require(inspection, round->format_lacks, "this profile's format");
    if (inspection->is_closed || round->samples == 0)
        return;
    inspection->is_inspected = true;
    inspection->aspect->inspect(round, inspection);
    if (inspection->wrong_value)
        conclude(inspection, RESULT_FAIL, g_strdup(inspection->wrong_value));
    else if (inspection->faults.base > 0)
        weigh_faults(inspection, risks);
    else if (inspection->right_value)
        conclude(inspection, RESULT_PASS, g_strdup(inspection->right_value));
    inspection->is_closed = inspection->result == RESULT_FAIL;
}

bool inspection_wants_round(const Inspection *inspection)
{
    return inspection->wants_round && !inspection->is_closed;
}

CheckResult *inspection_result(const Inspection *inspection)
{
    const Aspect *aspect = inspection->aspect;
    CheckResult *result = check_result_new(aspect->name, LEVEL_MUST);
    result->result = inspection->result;
    result->rule = g_strdup(aspect->rule);
    result->message = g_strdup(inspection->message);
    result->needs = aspect->needs ? names_of_bits(ability_names, aspect->needs) : NULL;
    result->functions = g_new0(char *, 1);
    if (inspection->faults.base > 0) {
        result->observed = inspection->faults.observed;
        result->expected = 0;
        result->is_share = true;
        result->base = inspection->faults.base;
        result->pool = g_strdup(aspect->name);
        Bands bands = bands_of_share(&inspection->faults, 0);
        result->is_borderline = statistics_is_borderline(&inspection->faults, &bands);
    }
    if (inspection->result == RESULT_FAIL)
        result->cause = g_strdup(aspect->cause);
    suspects_pick(inspection->suspects, result->near_stacks);
    return result;
}
