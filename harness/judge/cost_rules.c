#include "harness/judge/cost_rules.h"

#include "workloads/lib/flametest/protocol.h"

#include <math.h>

// A profiler's start and the filling of its caches come first, so only the last stretches count.
enum {
    STRETCHES_JUDGED = 3
};

// A frugal sample may take this many times as long as one of the machine's own interrupts.
static const double interrupts_a_sample = 3;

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

static CostReading read_cpu(const Round *round)
{
    return (CostReading){usage_of(round)->cpu_seconds, .excuse = stalled_seconds(round)};
}

static CostReading read_memory(const Round *round)
{
    return (CostReading){.value = usage_of(round)->peak_memory_bytes};
}

static CostReading read_descriptors(const Round *round)
{
    return (CostReading){.value = usage_of(round)->descriptors};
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
                         interrupts_a_sample * usage_of(round)->interrupt_seconds *
                             round->settings->hz};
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
    return (to->profiler_cpu_seconds - from->profiler_cpu_seconds) /
           (to->workload_cpu_seconds - from->workload_cpu_seconds);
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
    return (CostReading){late_slope(round, cpu_slope), .excuse = stalled_share(round)};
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
            .what = "of CPU time in the profiler's processes",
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
            .what = "resident in the profiler's processes at their peak",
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
            .what = "descriptors open at once in the profiler's processes",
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
            .what = "of the workload's CPU time used besides by the profiler's processes, once it "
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
