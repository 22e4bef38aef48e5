#include "harness/model/sampling.h"

#include <math.h>

static const struct {
    size_t amount_in_phase; // the offset of a uint64_t in TruthPhase
    const char *words;
    double unit_of_words;
} kinds[] = {
    [KIND_CPU] = {offsetof(TruthPhase, cpu_ns), "ms of CPU time", 1e6},
};

// What a control may show. Beyond that, the profiler loses samples or its `hz` is wrong.
static const RateRange range_on_trial = {0.4, 2.5};

static const double tolerance = 0.1, standard_errors = 3;

Sampling sampling_at_hz(double hz)
{
    return (Sampling){KIND_CPU, .period = 1e9 / hz};
}

// To a millionth, so that a whole rate comes back whole.
double sampling_hz(const Sampling *sampling)
{
    return round(1e15 / sampling->period) / 1e6;
}

RateRange sampling_range(const Sampling *sampling)
{
    if (sampling->exactness == PERIOD_MEASURED)
        return sampling->measured;
    return sampling->exactness == PERIOD_ON_TRIAL ? range_on_trial : (RateRange){1, 1};
}

double sampling_planned_period(const Sampling *sampling)
{
    return sampling->period /
           (sampling->exactness == PERIOD_MEASURED ? sampling->measured.slowest : 1);
}

double sampling_amount(const Sampling *sampling, const TruthPhase *phase)
{
    return (double)G_STRUCT_MEMBER(uint64_t, phase, kinds[sampling->kind].amount_in_phase);
}

char *sampling_describe_amount(const Sampling *sampling, double amount)
{
    return g_strdup_printf("%.0f %s", amount / kinds[sampling->kind].unit_of_words,
                           kinds[sampling->kind].words);
}

double sampling_due(const Sampling *sampling, double amount)
{
    return amount / sampling->period * sampling_range(sampling).slowest;
}

double sampling_most_due(const Sampling *sampling, double wall_ns)
{
    return wall_ns / sampling->period * sampling_range(sampling).fastest;
}

static bool fits(double multiple)
{
    return fabs(multiple - 1) <= tolerance;
}

bool sampling_follows_wall_clock(const Sampling *sampling, Delivery delivery)
{
    return fits(delivery.draws * sampling->period / delivery.wall_ns);
}

// One count cannot tell which clock the profiler follows, so the range covers both. The load may
// be another in the next case.
RateRange sampling_range_after(const Sampling *sampling, Delivery delivery)
{
    double error = 1 + standard_errors / sqrt(delivery.draws);
    double by_cpu = delivery.draws * sampling->period / delivery.cpu_ns;
    double by_wall = delivery.draws * sampling->period / delivery.wall_ns;
    // Under load, another rate on the other clock gives the same count. It is ruled out only if no
    // control may show it.
    if (fits(by_cpu) || fits(by_wall)) {
        bool may_be_slow = !fits(by_wall) && by_wall * error >= range_on_trial.slowest;
        bool may_be_fast = !fits(by_cpu) && by_cpu / error <= range_on_trial.fastest;
        return (RateRange){may_be_slow ? by_wall / error : 1, may_be_fast ? by_cpu * error : 1};
    }
    double slowest = fmax(by_wall / error, fmin(by_cpu / error, range_on_trial.slowest));
    double fastest = fmin(by_cpu * error, fmax(by_wall * error, range_on_trial.fastest));
    return (RateRange){fmin(slowest, 1), fmax(fastest, 1)};
}
