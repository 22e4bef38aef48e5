#include "harness/judge/rate.h"

#include <math.h>

const RateRange rate_range_of_control = {0.4, 2.5};

static const double tolerance = 0.1, standard_errors = 3;

static bool fits(double samples, double due)
{
    return fabs(samples / due - 1) <= tolerance;
}

bool rate_follows_wall_clock(Delivery delivery)
{
    return fits(delivery.samples, delivery.due_by_wall);
}

// One count cannot tell which clock the profiler follows, so the range covers both. The load may
// be another in the next case.
RateRange rate_range_after(Delivery delivery)
{
    double error = 1 + standard_errors / sqrt(delivery.samples);
    double by_cpu = delivery.samples / delivery.due_by_cpu;
    double by_wall = delivery.samples / delivery.due_by_wall;
    bool fits_cpu = fits(delivery.samples, delivery.due_by_cpu);
    bool fits_wall = rate_follows_wall_clock(delivery);
    // Under load, another rate on the other clock gives the same count. It is ruled out only if no
    // control may show it.
    if (fits_cpu || fits_wall) {
        bool may_be_slow = !fits_wall && by_wall * error >= rate_range_of_control.slowest;
        bool may_be_fast = !fits_cpu && by_cpu / error <= rate_range_of_control.fastest;
        return (RateRange){may_be_slow ? by_wall / error : 1, may_be_fast ? by_cpu * error : 1};
    }
    double slowest = fmax(by_wall / error, fmin(by_cpu / error, rate_range_of_control.slowest));
    double fastest = fmin(by_cpu * error, fmax(by_wall * error, rate_range_of_control.fastest));
    return (RateRange){fmin(slowest, 1), fmax(fastest, 1)};
}
