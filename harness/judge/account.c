#include "harness/judge/account.h"

#include "harness/judge/cost_rules.h"

#include <math.h>

typedef struct {
    Verdict verdict;
    const CostRule *rule;
    CostBudget budget;
    double value, limit;
    unsigned doubtful_rounds;
} Entry;

static char *format_value(CostUnit unit, double value)
{
    switch (unit) {
    case COST_UNIT_TIME:
        return costs_format_seconds(value);
    case COST_UNIT_SHARE:
        return costs_format_share(value);
    case COST_UNIT_BYTES:
        return costs_format_bytes(value);
    default:
        return g_strdup_printf("%g", round(value * 100) / 100);
    }
}

static double limit_in_round(const Entry *entry, const Round *round)
{
    const CostBudget *budget = &entry->budget;
    if (entry->rule->unit == COST_UNIT_SHARE)
        return budget->fixed * sampling_hz(round_sampling(round)) + budget->share;
    return budget->fixed + budget->share * round->evidence->usage.workloads_cpu_seconds;
}

// `remark` follows the figure, and may be empty.
static char *describe(const Entry *entry, const char *remark)
{
    g_autofree char *value = format_value(entry->rule->unit, entry->value);
    return g_strconcat(value, " ", entry->rule->what, remark, NULL);
}

static void rule_on(Entry *entry, Result result, const char *remark)
{
    verdict_set(&entry->verdict, result, describe(entry, remark));
}

static void weigh(Entry *entry, const Round *round, CostReading reading)
{
    bool is_shared = g_str_equal(round->evidence->usage.scope, COST_SCOPE_SHARED);
    bool is_library = g_str_equal(round->evidence->usage.scope, COST_SCOPE_LIBRARY);
    const char *remark = is_shared ? ", for all the cases that shared it" : "";
    entry->value = reading.value;
    entry->limit = limit_in_round(entry, round);
    entry->verdict.wants_round = false;
    if (reading.value <= entry->limit && !(reading.value + reading.workloads <= entry->limit)) {
        rule_on(entry, RESULT_INCONCLUSIVE,
                ", but what it adds to the workload's own process could not be measured");
    } else if (reading.value <= entry->limit && is_library && reading.workloads > 0) {
        entry->value += reading.workloads;
        rule_on(entry, RESULT_PASS, ", together with the workload's own");
    } else if (reading.value <= entry->limit) {
        rule_on(entry, RESULT_PASS, remark);
        entry->verdict.wants_round = entry->rule->depends_on_scheduling &&
                                     2 * reading.value > entry->limit &&
                                     entry->doubtful_rounds++ == 0;
    } else if (reading.value <= reading.floor) {
        rule_on(entry, entry->budget.given ? RESULT_INCONCLUSIVE : RESULT_SKIP,
                ", but any interrupt is about that dear on this machine");
        verdict_retry(&entry->verdict);
    } else if (reading.value - reading.excuse <= entry->limit) {
        g_autofree char *seen = describe(entry, "");
        verdict_set_aside(&entry->verdict, round, seen);
    } else if (entry->rule->only_in && entry->doubtful_rounds++ == 0) {
        rule_on(entry, RESULT_INCONCLUSIVE, ", in a short round that no longer one confirmed");
        entry->verdict.wants_round = true;
    } else {
        rule_on(entry, RESULT_FAIL, remark);
    }
}

static const char *why_unmeasured(const CostRule *rule)
{
    if (rule == &cost_rules[COST_OVERHEAD])
        return "the workload did not report the time that was taken from it";
    return rule->only_in ? "that takes four checkpoints of the workload, with work between them"
                         : "flametest saw no process that holds the profiler";
}

static void add_round(Verdict *verdict, const Round *round)
{
    Entry *entry = (Entry *)verdict;
    // What every case has is a ceiling for each round. The others are measured until decided.
    bool is_decided = verdict->result == RESULT_FAIL ||
                      (entry->rule->only_in && !verdict->wants_round && !isnan(entry->value));
    if (is_decided || !round->evidence->usage.scope)
        return;
    CostReading reading = entry->rule->read(round);
    if (!isnan(reading.value))
        weigh(entry, round, reading);
    else if (isnan(entry->value))
        verdict_set(verdict, RESULT_INCONCLUSIVE,
                    g_strconcat("it could not be measured: ", why_unmeasured(entry->rule), NULL));
}

static char *describe_rule(const Entry *entry)
{
    const CostRule *rule = entry->rule;
    g_autofree char *origin =
        entry->budget.given
            ? g_strdup_printf("the adapter's budget `%s`", rule->key)
            : g_strdup_printf("the default; `budgets: {%s: ...}` in the adapter sets another",
                              rule->key);
    g_autofree char *limit =
        isnan(entry->limit) ? g_strdup("its budget") : format_value(rule->unit, entry->limit);
    return g_strdup_printf("at most %s %s (%s)", limit, rule->what, origin);
}

static void fill(const Verdict *verdict, CheckResult *result)
{
    const Entry *entry = (const Entry *)verdict;
    result->rule = describe_rule(entry);
    result->observed = entry->value;
    result->expected = entry->limit;
}

void account_open(GPtrArray *verdicts, const Expectation *expectation,
                  const JudgeSettings *settings)
{
    static const VerdictType type = {.add_round = add_round, .fill = fill};
    for (Cost cost = 0; settings->budgets && cost < COST_COUNT; cost++) {
        const CostRule *rule = &cost_rules[cost];
        if ((rule->only_in && rule->only_in != expectation->cost) ||
            (settings->only_check && !g_str_equal(settings->only_check, rule->name)))
            continue;
        CostBudget budget = cost_budget(cost, settings->budgets, settings->timeout_factor);
        Verdict verdict = {&type,
                           rule->name,
                           .cause = rule->cause,
                           .level = budget.given ? LEVEL_MUST : LEVEL_SHOULD,
                           .kind = CHECK_KIND_COST,
                           .result = RESULT_SKIP,
                           .message = g_strdup("it was not measured")};
        VERDICTS_ADD(verdicts, (Entry){verdict, rule, budget, .value = NAN, .limit = NAN});
    }
}

bool account_has(const char *name)
{
    for (Cost cost = 0; cost < COST_COUNT; cost++)
        if (g_str_equal(name, cost_rules[cost].name))
            return true;
    return false;
}
