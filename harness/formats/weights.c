#include "harness/formats/weights.h"

#include <math.h>

enum {
    SECOND_NS = 1000 * 1000 * 1000,
    SHORTEST_PERIOD_NS = 10 * 1000,
    LONGEST_PERIOD_NS = 100 * 1000 * 1000,
    USUAL_PERIOD_NS = 10 * 1000 * 1000,
    PROVISIONAL_PERIOD_NS = 1 << 20, // a power of two, so that no digit is lost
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
    profile->period_ns = fmax(fmin(period_ns, LIMIT_COUNT), 1);
    profile->timing.period_is_inferred = true;
}

double weights_of_time(Reader *reader, double time_ns)
{
    Profile *profile = reader->profile;
    if (profile->period_ns == 0 && reader->options.hz > 0)
        set_inferred_period(profile, SECOND_NS / reader->options.hz);
    // Counts that are there already must stay as they are.
    if (profile->period_ns == 0 && reader->unweighed.count == 0 && profile->samples > 0)
        set_inferred_period(profile, USUAL_PERIOD_NS);
    if (profile->period_ns > 0)
        return time_ns / (double)profile->period_ns;
    if (time_ns > 0 && time_ns < (double)INT64_MAX) {
        reader->unweighed.count++;
        reader->unweighed.common_divisor_ns =
            common_divisor(reader->unweighed.common_divisor_ns, (uint64_t)time_ns);
    }
    return time_ns / PROVISIONAL_PERIOD_NS;
}

// Times that were counted are multiples of the period. Times that were measured have no such
// divisor, and all that is known then is that each stands for at least one sample.
void weights_settle(Reader *reader)
{
    Profile *profile = reader->profile;
    if (reader->unweighed.count == 0)
        return;
    uint64_t divisor_ns = reader->unweighed.common_divisor_ns;
    if (divisor_ns > LONGEST_PERIOD_NS)
        divisor_ns = common_divisor(divisor_ns, USUAL_PERIOD_NS);
    double mean_ns = profile->samples * PROVISIONAL_PERIOD_NS / (double)reader->unweighed.count;
    set_inferred_period(profile, divisor_ns >= SHORTEST_PERIOD_NS ? (double)divisor_ns : mean_ns);
    reader->unweighed.count = 0;

    profile->samples = 0;
    for (guint i = 0; i < profile->stacks->len; i++) {
        Stack *stack = profile->stacks->pdata[i];
        stack->count = stack->count * PROVISIONAL_PERIOD_NS / (double)profile->period_ns;
        profile->samples += stack->count;
    }
}
