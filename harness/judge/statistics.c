#include "harness/judge/statistics.h"

#include <math.h>

static const Bands phase_bands = {0.75, 0.9, 1.1, 1.5, false};
static const double right_strays = 0.01, wrong_strays = 0.1;

// A fifth of the rate that is promised, as real counts are not quite those of the model.
static const double false_fails_a_case = 2e-5;
static const double false_passes_in_first_round = 5e-3, false_passes_in_later_round = 5e-4;

// A count this unlikely for a right profiler does not pass, even if it is not clearly wrong.
static const double too_unlikely_to_pass = 1e-3;

static double warm_up_share(const Tally *tally)
{
    return tally->base > 0 ? tally->warm_up / tally->base : 0;
}

static double width_of_range(const Tally *tally)
{
    return tally->base > 0 ? fmax(tally->most / tally->base, 1) : 1;
}

// Warm-up may add to the count or not: it widens the right band, and could hide a loss.
Bands bands_of_phase(const Tally *tally)
{
    Bands bands = phase_bands;
    bands.wrong_low += tally->base > 0 ? tally->masking / tally->base : 0;
    bands.right_high *= 1 + warm_up_share(tally);
    bands.right_high *= width_of_range(tally);
    bands.wrong_high *= width_of_range(tally);
    return bands;
}

// All its rounds together have too few samples to show that a quarter is lost.
Bands bands_of_brief_phase(const Tally *tally)
{
    Bands bands = bands_of_phase(tally);
    bands.wrong_low += 0.4 - phase_bands.wrong_low;
    bands.wrong_high = 2.5 * width_of_range(tally);
    return bands;
}

static Bands bands_without_warm_up(double share)
{
    if (share == 0)
        return (Bands){-INFINITY, -INFINITY, right_strays, wrong_strays, true};
    if (share == 1)
        return (Bands){1 - wrong_strays, 1 - right_strays, INFINITY, INFINITY, true};
    // A large share cannot grow by half, so there the upper edges follow what is left of the rest.
    double rest = 1 - share;
    return (Bands){
        .wrong_low = share * phase_bands.wrong_low,
        .right_low = share * phase_bands.right_low,
        .right_high = fmin(share * phase_bands.right_high, 1 - rest * phase_bands.right_low),
        .wrong_high = fmin(share * phase_bands.wrong_high, 1 - rest / phase_bands.wrong_high),
        .is_share = true,
    };
}

Bands bands_of_share(const Tally *tally, double share)
{
    Bands bands = bands_without_warm_up(share);
    bands.right_low -= warm_up_share(tally);
    bands.right_high += warm_up_share(tally);
    return bands;
}

// Each check may fail on either side in each round, and all those chances must add up.
Risks risks_of_round(unsigned round, unsigned checks_in_case)
{
    return (Risks){
        .false_fail = false_fails_a_case / (2.0 * MAX_ROUNDS * checks_in_case),
        .false_pass = round == 1 ? false_passes_in_first_round : false_passes_in_later_round,
    };
}

Risks risks_of_run(unsigned parts)
{
    return (Risks){false_fails_a_case / (2.0 * parts), false_passes_in_first_round};
}

Weight statistics_weigh(const Tally *tally, const Bands *bands, Risks risks)
{
    double base = tally->base, trials = bands->is_share ? base : INFINITY;
    if (base <= 0)
        return WEIGHT_UNDECIDED;
    double count = fmin(tally->observed, trials);

    bool fits_wrong_low =
        isfinite(bands->wrong_low) &&
        chance_at_least(count, bands->wrong_low * base, trials) > risks.false_pass;
    bool fits_wrong_high =
        isfinite(bands->wrong_high) &&
        chance_at_most(count, bands->wrong_high * base, trials) > risks.false_pass;

    double so_low = chance_at_most(count, bands->right_low * base, trials);
    double so_high = chance_at_least(count, bands->right_high * base, trials);
    if (so_low <= risks.false_fail)
        return fits_wrong_low ? WEIGHT_TOO_LOW : WEIGHT_BETWEEN;
    if (so_high <= risks.false_fail)
        return fits_wrong_high ? WEIGHT_TOO_HIGH : WEIGHT_BETWEEN;
    bool fits_right = fmin(so_low, so_high) > too_unlikely_to_pass;
    return fits_right && !fits_wrong_low && !fits_wrong_high ? WEIGHT_RIGHT : WEIGHT_UNDECIDED;
}

bool statistics_looks_too_high(const Tally *tally, const Bands *bands, Risks risks)
{
    double base = tally->base, trials = bands->is_share ? base : INFINITY;
    return chance_at_least(tally->observed, bands->right_high * base, trials) <=
               too_unlikely_to_pass &&
           chance_at_most(tally->observed, bands->wrong_high * base, trials) > risks.false_pass;
}

bool statistics_is_borderline(const Tally *tally, const Bands *bands)
{
    static const double unlikely = 0.05;
    double base = tally->base, trials = bands->is_share ? base : INFINITY;
    double count = fmin(tally->observed, trials);
    if (base <= 0)
        return false;
    if (chance_at_most(count, bands->right_low * base, trials) < unlikely)
        return chance_at_most(count, bands->wrong_low * base, trials) > unlikely;
    return chance_at_least(count, bands->right_high * base, trials) < unlikely &&
           chance_at_least(count, bands->wrong_high * base, trials) > unlikely;
}
