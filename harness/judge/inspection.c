#include "harness/judge/inspection.h"

#include "harness/judge/statistics.h"
#include "harness/judge/suspects.h"

struct Inspection {
    Verdict verdict;
    const Aspect *aspect;
    unsigned among;
    bool is_closed; // no round can change its result
    bool is_inspected;
    Tally faults;
    Suspects *suspects;
    Tally debts; // the samples without the gift, of those that could have it
    Suspects *debtors;
    const char *owed_since; // where it has been given; NULL if nowhere
    char *right_value, *wrong_value;
};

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

void inspection_gift(Inspection *inspection, const Stack *stack, int lacking)
{
    inspection->debts.base += stack->count;
    if (lacking < 0)
        return;
    inspection->debts.observed += stack->count;
    g_autofree char *note = g_strdup_printf("this has no %s", inspection->aspect->gift.name);
    suspects_add_fault(inspection->debtors, stack, lacking, inspection->aspect->needs, note);
}

void inspection_owe(Inspection *inspection)
{
    inspection->owed_since = inspection->owed_since ? inspection->owed_since : "elsewhere";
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
    verdict_set(&inspection->verdict, result, FORMATTED(format));
}

static void give_up(Verdict *verdict, Result result, const char *reason)
{
    Inspection *inspection = (Inspection *)verdict;
    if (!inspection->is_closed && !inspection->is_inspected)
        verdict_set(verdict, result, g_strdup(reason));
    inspection->is_closed = true;
    verdict->wants_round = false;
}

// A fault that is too rare for one case to judge is left to the whole run, not `inconclusive`.
static void weigh_faults(Inspection *inspection, Risks risks)
{
    Verdict *verdict = &inspection->verdict;
    const Tally *faults = &inspection->faults;
    Bands bands = bands_of_share(faults, 0);
    Weight weight = statistics_weigh(faults, &bands, risks);
    verdict->wants_round =
        weight == WEIGHT_UNDECIDED && statistics_looks_too_high(faults, &bands, risks);
    Result result = weight == WEIGHT_TOO_HIGH ? RESULT_FAIL
                    : weight == WEIGHT_RIGHT  ? RESULT_PASS
                                              : RESULT_SKIP;
    if (result == RESULT_SKIP && faults->observed == 0 && inspection->right_value) {
        verdict_set(verdict, RESULT_PASS, g_strdup(inspection->right_value));
        return;
    }
    verdict_set(verdict, result,
                g_strdup_printf("%.0f of %.0f samples are faulty: %.3g%%%s", faults->observed,
                                faults->base, 100 * faults->observed / faults->base,
                                result == RESULT_FAIL   ? "; up to 1% is right"
                                : result == RESULT_SKIP ? ". One case cannot tell from that; they "
                                                          "count for the whole run"
                                                        : ""));
}

static void weigh_debts(Inspection *inspection, Risks risks)
{
    const Tally *debts = &inspection->debts;
    Bands bands = bands_of_share(debts, 0);
    if (!inspection->owed_since || debts->base == 0 || inspection->verdict.result == RESULT_FAIL)
        return;
    Weight weight = statistics_weigh(debts, &bands, risks);
    inspection->verdict.wants_round |=
        weight == WEIGHT_UNDECIDED && statistics_looks_too_high(debts, &bands, risks);
    if (weight != WEIGHT_TOO_HIGH)
        return;
    verdict_set(&inspection->verdict, RESULT_FAIL,
                g_strdup_printf("%.0f of %.0f samples lack a %s, which the profiler gives %s",
                                debts->observed, debts->base, inspection->aspect->gift.name,
                                inspection->owed_since));
    inspection->verdict.rule = inspection->aspect->gift.rule;
    inspection->verdict.cause = inspection->aspect->gift.cause;
    inspection->faults = *debts;
    suspects_free(inspection->suspects);
    inspection->suspects = g_steal_pointer(&inspection->debtors);
}

static void add_round(Verdict *verdict, const Round *round)
{
    Inspection *inspection = (Inspection *)verdict;
    verdict_require(verdict, verdict->needs & round->format_lacks, "this profile's format");
    if (inspection->is_closed || round->samples == 0)
        return;
    inspection->is_inspected = true;
    if (round->settings->owed && g_strv_contains(round->settings->owed, verdict->name))
        inspection->owed_since = "in the control";
    inspection->aspect->inspect(round, inspection);
    if (inspection->wrong_value)
        verdict_set(verdict, RESULT_FAIL, g_strdup(inspection->wrong_value));
    else if (inspection->faults.base > 0)
        weigh_faults(inspection, risks_of_round(round->number, inspection->among));
    else if (inspection->right_value)
        verdict_set(verdict, RESULT_PASS, g_strdup(inspection->right_value));
    weigh_debts(inspection, risks_of_round(round->number, inspection->among));
    inspection->is_closed = verdict->result == RESULT_FAIL;
    verdict->wants_round &= !inspection->is_closed;
}

static void fill(const Verdict *verdict, CheckResult *result)
{
    const Inspection *inspection = (const Inspection *)verdict;
    const Aspect *aspect = inspection->aspect;
    result->needs = aspect->needs ? names_of_bits(ability_names, aspect->needs) : NULL;
    if (inspection->faults.base > 0) {
        result->observed = inspection->faults.observed;
        result->expected = 0;
        result->is_share = true;
        result->base = inspection->faults.base;
        result->pool = g_strdup(aspect->name);
        Bands bands = bands_of_share(&inspection->faults, 0);
        result->is_borderline = statistics_is_borderline(&inspection->faults, &bands);
    }
    result->has_given =
        inspection->debts.base > 0 && inspection->debts.observed <= inspection->debts.base / 100;
    suspects_pick(inspection->suspects, result->near_stacks);
}

static void clear(Verdict *verdict)
{
    Inspection *inspection = (Inspection *)verdict;
    suspects_free(inspection->suspects);
    suspects_free(inspection->debtors);
    g_free(inspection->right_value);
    g_free(inspection->wrong_value);
}

Verdict *inspection_add(GPtrArray *verdicts, const Aspect *aspect, unsigned among)
{
    static const VerdictType type = {
        .add_round = add_round, .give_up = give_up, .fill = fill, .clear = clear};
    Verdict verdict = {&type,
                       aspect->name,
                       aspect->rule,
                       aspect->cause,
                       .needs = aspect->needs,
                       .kind = CHECK_KIND_ASPECT,
                       .result = RESULT_SKIP,
                       .samples = FIRST_ROUND_SAMPLES,
                       .message = g_strdup("the profile has nothing to judge it by")};
    return VERDICTS_ADD(verdicts, (Inspection){verdict, aspect, among, .suspects = suspects_new(),
                                               .debtors = suspects_new()});
}
