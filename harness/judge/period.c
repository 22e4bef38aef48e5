// The period, and the column of CPU time. Viewers turn samples into time with these.
#include "harness/judge/value_aspects.h"

#include <math.h>

#define MS_NS 1e6

// Room for a period in whole milliseconds, and for a clock that is detuned on purpose.
#define TOLERANCE 1.05

// Without an exact rate, only a wrong unit can be told.
#define LOOSE_TOLERANCE 30.0

static double factor_between(double one, double other)
{
    return fmax(one / other, other / one);
}

// Whether a time for each sample is the expected one. A profiler that cannot keep to the rate may
// say what a sample really stood for, so a time is also right if it is nearer to that.
static bool time_fits(const Round *round, double stated_ns, double expected_ns, double tolerance)
{
    if (stated_ns <= 0)
        return false;
    if (factor_between(stated_ns, expected_ns) <= tolerance)
        return true;
    double measured_ns = round->cpu_ns / MAX(round->samples_of_phases, 1);
    return measured_ns > 0 &&
           factor_between(stated_ns, measured_ns) < factor_between(expected_ns, measured_ns);
}

static void inspect_column(const Round *round, Inspection *inspection, double period_ns,
                           double tolerance)
{
    const Timing *timing = &round->evidence->profile->timing;
    if (timing->column_samples <= 0)
        return;
    if (time_fits(round, timing->column_ns / timing->column_samples, period_ns, tolerance))
        inspection_right(inspection, "the time column fits the counts");
    else
        inspection_wrong(inspection,
                         "the time column gives %.4g ms for %.0f samples, which at %.0f ns each "
                         "are %.4g ms",
                         timing->column_ns / MS_NS, timing->column_samples, period_ns,
                         timing->column_samples * period_ns / MS_NS);
}

static void inspect(const Round *round, Inspection *inspection)
{
    const Profile *profile = round->evidence->profile;
    if (!profile->timing.carries_period) {
        inspection_cannot(inspection, RESULT_UNSUPPORTED, "this profile's format holds no period");
        return;
    }
    double asked_ns = round_sampling(round)->period;
    double tolerance = sampling_is_exact(round_sampling(round)) ? TOLERANCE : LOOSE_TOLERANCE;
    double period_ns = profile->timing.period_is_inferred ? 0 : (double)profile->period_ns;
    if (period_ns == 0) {
        inspection_cannot(inspection, RESULT_SKIP, "the profile states no period");
        inspect_column(round, inspection, asked_ns, tolerance);
    } else if (time_fits(round, period_ns, asked_ns, tolerance)) {
        inspection_right(inspection, "the period is %.0f ns", period_ns);
        inspect_column(round, inspection, period_ns, TOLERANCE);
    } else {
        inspection_wrong(inspection,
                         "the profile states a period of %.0f ns; at %.6g Hz it is %.0f ns",
                         period_ns, sampling_hz(round_sampling(round)), asked_ns);
    }
}

const Aspect period_aspect = {
    .name = "profile/period",
    .rule = "the period fits the rate, and the time column is the count times the period",
    .cause = "A value is in another unit than the one that the profile names, or the period is a "
             "default that does not follow the rate.",
    .inspect = inspect,
};
