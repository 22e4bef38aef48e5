#include "harness/judge/account.h"

#include "harness/judge/cost_rules.h"
#include "harness/judge/stalls.h"

#include <math.h>

enum {
    MOST_STALLED_ROUNDS = 3
};

typedef struct {
    const CostRule *rule; // NULL if the case does not have this check
    CostBudget budget;
    Result result;
    bool is_open; // it wants another round
    unsigned doubtful_rounds, stalled_rounds;
    double value, limit;
    char *message;
} Entry;

struct Account {
    Entry entries[COST_COUNT];
    const char *scope;
    double cpu_seconds, peak_memory_bytes, descriptors;
    double gauged_seconds, taken_seconds;
};

Account *account_new(const JudgeSettings *settings, CostCase cost_case)
{
    Account *account = g_new0(Account, 1);
    account->cpu_seconds = account->peak_memory_bytes = account->descriptors = NAN;
    for (Cost cost = 0; settings->budgets && cost < COST_COUNT; cost++) {
        const CostRule *rule = &cost_rules[cost];
        if ((rule->only_in && rule->only_in != cost_case) ||
            (settings->only_check && !g_str_equal(settings->only_check, rule->name)))
            continue;
        account->entries[cost] = (Entry){
            .rule = rule,
            .budget = cost_budget(cost, settings->budgets, settings->timeout_factor),
            .result = RESULT_SKIP,
            .value = NAN,
            .limit = NAN,
            .message = g_strdup("it was not measured"),
        };
    }
    return account;
}

void account_free(Account *account)
{
    if (!account)
        return;
    for (Cost cost = 0; cost < COST_COUNT; cost++)
        g_free(account->entries[cost].message);
    g_free(account);
}

bool account_has_check(const char *name)
{
    for (Cost cost = 0; cost < COST_COUNT; cost++)
        if (g_str_equal(name, cost_rules[cost].name))
            return true;
    return false;
}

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
        return budget->fixed * round->settings->hz + budget->share;
    return budget->fixed + budget->share * round->evidence->usage.workloads_cpu_seconds;
}

// `remark` follows the figure, and may be empty.
static void rule_on(Entry *entry, Result result, const char *remark)
{
    g_autofree char *value = format_value(entry->rule->unit, entry->value);
    g_free(entry->message);
    entry->message = g_strconcat(value, " ", entry->rule->what, remark, NULL);
    entry->result = result;
}

static void set_aside_for_stall(Entry *entry, const Round *round)
{
    g_autofree char *stall = stall_describe(round);
    g_autofree char *remark = g_strconcat(", but the machine can explain that: ", stall, NULL);
    rule_on(entry, RESULT_INCONCLUSIVE, remark);
    entry->is_open = ++entry->stalled_rounds < MOST_STALLED_ROUNDS;
}

static void weigh(Entry *entry, const Round *round, CostReading reading)
{
    bool is_shared = g_str_equal(round->evidence->usage.scope, COST_SCOPE_SHARED);
    bool is_library = g_str_equal(round->evidence->usage.scope, COST_SCOPE_LIBRARY);
    const char *remark = is_shared ? ", for all the cases that shared it" : "";
    entry->value = reading.value;
    entry->limit = limit_in_round(entry, round);
    entry->is_open = false;
    if (reading.value <= entry->limit && !(reading.value + reading.workloads <= entry->limit)) {
        rule_on(entry, RESULT_INCONCLUSIVE,
                ", but what it adds to the workload's own process could not be measured");
    } else if (reading.value <= entry->limit && is_library && reading.workloads > 0) {
        entry->value += reading.workloads;
        rule_on(entry, RESULT_PASS, ", together with the workload's own");
    } else if (reading.value <= entry->limit) {
        rule_on(entry, RESULT_PASS, remark);
        entry->is_open = entry->rule->depends_on_scheduling && 2 * reading.value > entry->limit &&
                         entry->doubtful_rounds++ == 0;
    } else if (reading.value <= reading.floor) {
        rule_on(entry, entry->budget.given ? RESULT_INCONCLUSIVE : RESULT_SKIP,
                ", but any interrupt is about that dear on this machine");
        entry->is_open = ++entry->stalled_rounds < MOST_STALLED_ROUNDS;
    } else if (reading.value - reading.excuse <= entry->limit) {
        set_aside_for_stall(entry, round);
    } else if (entry->rule->only_in && entry->doubtful_rounds++ == 0) {
        rule_on(entry, RESULT_INCONCLUSIVE, ", in a short round that no longer one confirmed");
        entry->is_open = true;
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

static void add_to_entry(Entry *entry, const Round *round)
{
    // What every case has is a ceiling for each round. The others are measured until decided.
    bool is_decided = entry->result == RESULT_FAIL ||
                      (entry->rule->only_in && !entry->is_open && !isnan(entry->value));
    if (is_decided)
        return;
    CostReading reading = entry->rule->read(round);
    if (!isnan(reading.value)) {
        weigh(entry, round, reading);
    } else if (isnan(entry->value)) {
        g_free(entry->message);
        entry->message =
            g_strconcat("it could not be measured: ", why_unmeasured(entry->rule), NULL);
        entry->result = RESULT_INCONCLUSIVE;
    }
}

void account_add_round(Account *account, const Round *round)
{
    const Usage *usage = &round->evidence->usage;
    if (!usage->scope)
        return;
    if (g_strcmp0(account->scope, COST_SCOPE_SHARED) != 0)
        account->scope = usage->scope;
    double cpu_seconds = cost_figure(COST_CPU, usage);
    if (!isnan(cpu_seconds))
        account->cpu_seconds = fmax(account->cpu_seconds, 0) + cpu_seconds;
    account->peak_memory_bytes = fmax(account->peak_memory_bytes, cost_figure(COST_MEMORY, usage));
    account->descriptors = fmax(account->descriptors, cost_figure(COST_DESCRIPTORS, usage));
    double share = cost_share_taken(round);
    if (!isnan(share)) {
        account->gauged_seconds += round->cpu_ns / 1e9;
        account->taken_seconds += share * round->cpu_ns / 1e9;
    }
    for (Cost cost = 0; cost < COST_COUNT; cost++)
        if (account->entries[cost].rule)
            add_to_entry(&account->entries[cost], round);
}

bool account_wants_round(const Account *account)
{
    for (Cost cost = 0; cost < COST_COUNT; cost++)
        if (account->entries[cost].is_open)
            return true;
    return false;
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

static CheckResult *entry_result(const Entry *entry)
{
    CheckResult *check =
        check_result_new(entry->rule->name, entry->budget.given ? LEVEL_MUST : LEVEL_SHOULD);
    check->result = entry->result;
    check->rule = describe_rule(entry);
    check->message = g_strdup(entry->message);
    check->cause = entry->result == RESULT_FAIL ? g_strdup(entry->rule->cause) : NULL;
    check->observed = entry->value;
    check->expected = entry->limit;
    check->functions = g_new0(char *, 1);
    return check;
}

void account_fill(const Account *account, CaseResult *result)
{
    bool was_gauged = account->gauged_seconds > 0;
    result->costs = (Costs){
        .scope = g_strdup(account->scope),
        .cpu_seconds = round(account->cpu_seconds * 1e6) / 1e6,
        .peak_memory_bytes = account->peak_memory_bytes,
        .descriptors = account->descriptors,
        .overhead =
            was_gauged ? round(account->taken_seconds / account->gauged_seconds * 1e5) / 1e5 : NAN,
        .taken_seconds = was_gauged ? round(account->taken_seconds * 1e6) / 1e6 : NAN,
    };
    for (Cost cost = 0; cost < COST_COUNT; cost++)
        if (account->entries[cost].rule)
            g_ptr_array_add(result->checks, entry_result(&account->entries[cost]));
}
