// The checks on what a profiler costs: what each measures in a round, and what it allows.
#pragma once

#include "harness/judge/round.h"

typedef struct {
    double value;  // NAN if this round does not show it
    double excuse; // how much of it a stall can explain
    double floor;  // this machine is too slow to tell a value up to here from the least possible
    double
        workloads; // the workload's own process has this much besides, which may be the profiler's
} CostReading;

typedef enum {
    COST_UNIT_TIME,  // the budget's share is of the workloads' CPU time
    COST_UNIT_SHARE, // the budget's time is for each sample
    COST_UNIT_BYTES,
    COST_UNIT_COUNT,
} CostUnit;

typedef struct {
    const char *name;
    const char *key; // in an adapter's budgets
    CostCase only_in;
    CostUnit unit;
    CostBudget generous; // for the `should` check of an adapter that gives none
    // On a busy machine, a short round can show a third of the true value. So a value above half
    // the budget is measured again in a longer one.
    bool depends_on_scheduling;
    const char *what, *cause;
    CostReading (*read)(const Round *round);
} CostRule;

extern const CostRule cost_rules[COST_COUNT];

// The adapter's budget or else the generous one, with its time stretched.
CostBudget cost_budget(Cost cost, const CostBudget *budgets, double timeout_factor);

// Whether the profiler is within a budget only if what the workload's process holds is the
// workload's own. A run with no profiler then has to tell.
bool cost_needs_solo_run(const Usage *usage, const CostBudget *budgets, double timeout_factor);

// The CPU time, memory or descriptors of the profiler's processes. After a run with no profiler, it
// includes what the profiler added to the workload's process.
double cost_figure(Cost cost, const Usage *usage);

// The share of its time that was taken from the workload, less the machine's own; or NAN.
double cost_share_taken(const Round *round);
