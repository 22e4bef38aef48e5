#include "harness/model/chance.h"

#include <math.h>

static double deviance_term(double count, double mean)
{
    return count > 0 ? count * log(count / mean) - count + mean : mean;
}

// The log of how much likelier `count` is if it is itself the mean.
static double divergence(double count, double mean, double trials)
{
    double rest = isinf(trials) ? 0 : deviance_term(trials - count, trials - mean);
    return fmax(deviance_term(count, mean) + rest, 0);
}

// The smaller of two bounds: Chernoff's, and the normal tail at the root of the deviance of the
// count that is one step nearer to the mean. Both take constant time, for any count.
static double tail_bound(double count, double step, double mean, double trials)
{
    double chernoff = exp(-divergence(count, mean, trials));
    if (fabs(count - mean) <= 1)
        return chernoff;
    return fmin(chernoff, erfc(sqrt(divergence(count + step, mean, trials))) / 2);
}

double chance_at_most(double count, double mean, double trials)
{
    if (count >= mean)
        return 1;
    return mean >= trials ? count >= trials : tail_bound(count, 1, mean, trials);
}

double chance_at_least(double count, double mean, double trials)
{
    if (count <= mean)
        return 1;
    return mean <= 0 ? 0 : tail_bound(count, -1, mean, trials);
}
