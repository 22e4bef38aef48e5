#include "harness/formats/weights.h"

#include <float.h>
#include <math.h>

enum {
    SECOND_NS = 1000 * 1000 * 1000,
    SHORTEST_PERIOD_NS = 10 * 1000,
    USUAL_PERIOD_NS = 10 * 1000 * 1000,
    MOST_PERIODS_IN_SHORTEST_TIME = 16,
};

// Pyroscope's SDKs write times, with a period of 1 ns or 1 s.
void weights_state_period(Reader *reader, uint64_t period_ns, bool has_counts)
{
    if (period_ns <= 1 || (period_ns >= SECOND_NS && !has_counts))
        return;
    weights_settle(reader);
    reader->profile->period_ns = period_ns;
    reader->profile->timing.period_is_inferred = false;
}

static uint64_t common_divisor(uint64_t one, uint64_t other)
{
    while (other > 0) {
        uint64_t remainder = one % other;
        one = other;
        other = remainder;
    }
    return one;
}

static void set_inferred_period(Profile *profile, double period_ns)
{
    profile->period_ns = fmax(fmin(round(period_ns), LIMIT_COUNT), 1);
    profile->timing.period_is_inferred = true;
}

// A period such as 1/199 s is no whole number of nanoseconds, and some writers have only floats.
static double count_periods(double time_ns, double period_ns)
{
    double count = time_ns / period_ns;
    double rounding = count * (1 / fmax(period_ns, SHORTEST_PERIOD_NS) + FLT_EPSILON);
    return fabs(count - round(count)) <= rounding ? round(count) : count;
}

static double draws_of_time(Reader *reader, double time_ns)
{
    Profile *profile = reader->profile;
    if (profile->period_ns == 0 && reader->options.period_ns > 0)
        set_inferred_period(profile, reader->options.period_ns);
    // Counts that are there already must stay as they are.
    if (profile->period_ns == 0 && reader->unweighed.count == 0 && profile->samples > 0)
        set_inferred_period(profile, USUAL_PERIOD_NS);
    if (profile->period_ns > 0)
        return count_periods(time_ns, (double)profile->period_ns);
    if (time_ns > 0 && time_ns < (double)INT64_MAX) {
        if (reader->unweighed.count++ == 0 || time_ns < reader->unweighed.shortest_ns)
            reader->unweighed.shortest_ns = time_ns;
        reader->unweighed.sum_ns += time_ns;
        reader->unweighed.common_divisor_ns =
            common_divisor(reader->unweighed.common_divisor_ns, (uint64_t)round(time_ns));
    }
    return time_ns / USUAL_PERIOD_NS;
}

void weights_set_time(Reader *reader, Stack *sample, double time_ns)
{
    sample->value = time_ns;
    sample->count = draws_of_time(reader, time_ns);
}

static bool divides_all_stacks(const Profile *profile, double period_ns)
{
    for (guint i = 0; i < profile->stacks->len; i++) {
        double count = count_periods(((const Stack *)profile->stacks->pdata[i])->value, period_ns);
        if (count != round(count))
            return false;
    }
    return true;
}

// Times that were counted are multiples of the period, but for rounding. Times that were measured
// have no such divisor, and all that is known then is that each stands for at least one sample.
static double infer_period(const Reader *reader)
{
    if (reader->unweighed.common_divisor_ns >= SHORTEST_PERIOD_NS)
        return (double)reader->unweighed.common_divisor_ns;
    for (int periods = 1; periods <= MOST_PERIODS_IN_SHORTEST_TIME; periods++) {
        double period_ns = reader->unweighed.shortest_ns / periods;
        if (period_ns >= SHORTEST_PERIOD_NS && divides_all_stacks(reader->profile, period_ns))
            return period_ns;
    }
    return reader->unweighed.sum_ns / (double)reader->unweighed.count;
}

void weights_settle(Reader *reader)
{
    Profile *profile = reader->profile;
    if (reader->unweighed.count == 0)
        return;
    double period_ns = fmax(infer_period(reader), 1);
    set_inferred_period(profile, period_ns);
    reader->unweighed.count = 0;

    profile->samples = 0;
    for (guint i = 0; i < profile->stacks->len; i++) {
        Stack *stack = profile->stacks->pdata[i];
        stack->count = count_periods(stack->value, period_ns);
        profile->samples += stack->count;
    }
}
