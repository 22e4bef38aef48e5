#include "harness/judge/cost_rules.h"

#include "workloads/lib/flametest/protocol.h"

#include <math.h>

// A profiler's start and the filling of its caches come first, so only the last stretches count.
enum {
    STRETCHES_JUDGED = 3
};

// A frugal sample may take this many times as long as one of the machine's own interrupts.
static const double interrupts_a_sample = 3;

// A runtime's CPU time and memory differ by up to this much from one run to the next.
static const double workloads_own_spread = 1.2;

static const Usage *usage_of(const Round *round)
{
    return &round->evidence->usage;
}

static double stalled_seconds(const Round *round)
{
    const Stall *stall = &round->evidence->events.stall;
    return fmax(stall->stolen_seconds, stall->paused_seconds);
}

static double stalled_share(const Round *round)
{
    double watched = round->evidence->events.stall.watched_seconds;
    return watched > 0 ? stalled_seconds(round) / watched : 0;
}

static double held(Cost cost, const Holdings *holdings)
{
    return cost == COST_CPU      ? holdings->cpu_seconds
           : cost == COST_MEMORY ? holdings->peak_memory_bytes
                                 : holdings->descriptors;
}

double cost_figure(Cost cost, const Usage *usage)
{
    double own =
        held(cost, &(Holdings){usage->cpu_seconds, usage->peak_memory_bytes, usage->descriptors});
    if (!usage->alone)
        return own;
    double added = held(cost, &usage->hosted) -
                   held(cost, usage->alone) * (cost == COST_DESCRIPTORS ? 1 : workloads_own_spread);
    return isnan(added) ? own : fmax(own, 0) + fmax(added, 0);
}

// A profiler with no process of its own is inside the workload, unless it has no way in.
static CostReading read_holding(Cost cost, const Usage *usage)
{
    double figure = cost_figure(cost, usage), hosted = held(cost, &usage->hosted);
    if (usage->alone && !isnan(held(cost, usage->alone) + hosted))
        return (CostReading){.value = figure};
    return (CostReading){hosted > 0 ? fmax(figure, 0) : figure, .workloads = hosted};
}

CostBudget cost_budget(Cost cost, const CostBudget *budgets, double timeout_factor)
{
    const CostRule *rule = &cost_rules[cost];
    CostBudget budget = budgets[cost].given ? budgets[cost] : rule->generous;
    if (rule->unit == COST_UNIT_TIME || rule->unit == COST_UNIT_SHARE)
        budget.fixed *= MAX(timeout_factor, 1);
    return budget;
}

bool cost_needs_solo_run(const Usage *usage, const CostBudget *budgets, double timeout_factor)
{
    for (Cost cost = 0; usage->scope && cost < COST_COUNT; cost++) {
        if (cost_rules[cost].only_in)
            continue;
        CostBudget budget = cost_budget(cost, budgets, timeout_factor);
        double limit = budget.fixed + budget.share * usage->workloads_cpu_seconds;
        CostReading reading = read_holding(cost, usage);
        if (reading.value <= limit && reading.value + reading.workloads > limit)
            return true;
    }
    return false;
}

static CostReading read_cpu(const Round *round)
{
    CostReading reading = read_holding(COST_CPU, usage_of(round));
    reading.excuse = stalled_seconds(round);
    return reading;
}

static CostReading read_memory(const Round *round)
{
    return read_holding(COST_MEMORY, usage_of(round));
}

static CostReading read_descriptors(const Round *round)
{
    return read_holding(COST_DESCRIPTORS, usage_of(round));
}

double cost_share_taken(const Round *round)
{
    const Truth *truth = round->evidence->truth;
    const double *parts = truth ? g_hash_table_lookup(truth->facts, FT_FACT_TAKEN) : NULL;
    if (truth && !parts)
        parts = g_hash_table_lookup(truth->facts, FT_FACT_TAKEN_AT_GATE);
    return parts ? fmax(*parts / FT_PARTS_OF_A_SHARE - usage_of(round)->background_share, 0) : NAN;
}

static CostReading read_overhead(const Round *round)
{
    return (CostReading){cost_share_taken(round), stalled_share(round),
                         .floor = interrupts_a_sample * usage_of(round)->interrupt_seconds *
                                  sampling_hz(round_sampling(round))};
}

typedef double Slope(const Checkpoint *from, const Checkpoint *to);

// The median, so that neither a table that doubles once nor a collector that runs once decides.
static double late_slope(const Round *round, Slope *slope)
{
    const GArray *checkpoints = usage_of(round)->checkpoints;
    if (!checkpoints || checkpoints->len <= STRETCHES_JUDGED)
        return NAN;
    const Checkpoint *last = &g_array_index(checkpoints, Checkpoint, checkpoints->len - 1);
    double a = slope(last - 3, last - 2), b = slope(last - 2, last - 1), c = slope(last - 1, last);
    return isfinite(a + b + c) ? fmax(fmax(fmin(a, b), fmin(fmax(a, b), c)), 0) : NAN;
}

static double cpu_slope(const Checkpoint *from, const Checkpoint *to)
{
    double used = (to->profiler_cpu_seconds - from->profiler_cpu_seconds) /
                  (to->workload_cpu_seconds - from->workload_cpu_seconds);
    return used < to->profiler_demand ? to->profiler_demand : used;
}

static Checkpoint give_side_threads_to_profiler(Checkpoint checkpoint)
{
    checkpoint.profiler_cpu_seconds += checkpoint.side_threads_cpu_seconds;
    checkpoint.workload_cpu_seconds -= checkpoint.side_threads_cpu_seconds;
    checkpoint.profiler_demand += checkpoint.side_threads_demand;
    return checkpoint;
}

static double cpu_slope_with_side_threads(const Checkpoint *from, const Checkpoint *to)
{
    Checkpoint ends[] = {give_side_threads_to_profiler(*from), give_side_threads_to_profiler(*to)};
    return cpu_slope(&ends[0], &ends[1]);
}

static bool works_in_main_thread_only(const Truth *truth)
{
    return truth && truth->tids->len == 1 && truth->processes->len == 1 &&
           g_array_index(truth->tids, int32_t, 0) ==
               g_array_index(truth->processes, TruthProcess, 0).pid;
}

static double memory_slope(const Checkpoint *from, const Checkpoint *to)
{
    return (to->anonymous_bytes - from->anonymous_bytes) / (to->done - from->done);
}

static double descriptor_slope(const Checkpoint *from, const Checkpoint *to)
{
    return (to->descriptors - from->descriptors) / (to->done - from->done);
}

static CostReading read_steady_cpu(const Round *round)
{
    Slope *slope =
        works_in_main_thread_only(round->evidence->truth) ? cpu_slope_with_side_threads : cpu_slope;
    return (CostReading){late_slope(round, slope), .excuse = stalled_share(round)};
}

static CostReading read_memory_growth(const Round *round)
{
    return (CostReading){.value = late_slope(round, memory_slope)};
}

static CostReading read_descriptor_growth(const Round *round)
{
    return (CostReading){.value = late_slope(round, descriptor_slope)};
}

const CostRule cost_rules[COST_COUNT] = {
    [COST_CPU] =
        {
            .name = "cost/cpu",
            .key = "cpu",
            .unit = COST_UNIT_TIME,
            .generous = {.fixed = 15, .share = 2},
            .what = "of CPU time in the profiler",
            .cause = "The profiler, or a process that it starts, spins or does the same work again "
                     "and again.",
            .read = read_cpu,
        },
    [COST_MEMORY] =
        {
            .name = "cost/memory",
            .key = "memory",
            .unit = COST_UNIT_BYTES,
            .generous = {.fixed = 0x1p30},
            .what = "resident in the profiler at its peak",
            .cause = "The profiler, or a process that it starts, holds far more than a small "
                     "program's profile needs.",
            .read = read_memory,
        },
    [COST_DESCRIPTORS] =
        {
            .name = "cost/descriptors",
            .key = "descriptors",
            .unit = COST_UNIT_COUNT,
            .generous = {.fixed = 65536},
            .what = "descriptors open at once in the profiler",
            .cause =
                "The profiler does not close what it opens for a sample, a mapping or a thread.",
            .read = read_descriptors,
        },
    [COST_OVERHEAD] =
        {
            .name = "cost/overhead",
            .key = "overhead",
            .only_in = COST_CASE_OVERHEAD,
            .unit = COST_UNIT_SHARE,
            .generous = {.fixed = 200e-6, .share = 0.05},
            .what = "of the workload's time taken from it",
            .read = read_overhead,
        },
    [COST_STEADY_CPU] =
        {
            .name = "cost/steady-cpu",
            .key = "steady_cpu",
            .only_in = COST_CASE_OVERHEAD,
            .unit = COST_UNIT_SHARE,
            .generous = {.fixed = 200e-6, .share = 0.25},
            .depends_on_scheduling = true,
            .what = "of the workload's CPU time used or asked for besides by the profiler, once it "
                    "is under way",
            .read = read_steady_cpu,
        },
    [COST_MEMORY_GROWTH] =
        {
            .name = "cost/memory-growth",
            .key = "memory_growth",
            .only_in = COST_CASE_CHURN,
            .unit = COST_UNIT_BYTES,
            .generous = {.fixed = 64 * 1024},
            .what = "more memory for each process or library that has come and gone",
            .read = read_memory_growth,
        },
    [COST_DESCRIPTOR_GROWTH] =
        {
            .name = "cost/descriptor-growth",
            .key = "descriptor_growth",
            .only_in = COST_CASE_CHURN,
            .unit = COST_UNIT_COUNT,
            .generous = {.fixed = 0.25},
            .what = "more descriptors for each process or library that has come and gone",
            .read = read_descriptor_growth,
        },
};
