#include "harness/model/bounds.h"

// How much further off than it was seen the same fault may be, as on another processor.
static const double room_for_samples = 1.25, room_for_what_varies = 2;

static double round_up(double share)
{
    double step = share > 1 ? 50 : share > 0.1 ? 5 : 1;
    return ceil(100 * share / step - 1e-9) * step / 100;
}

bool bounds_take_in(Bound *bound, const CheckResult *check, bool varies)
{
    double departure = check_departure(check), off = fabs(departure);
    if (isnan(departure) || (departure == 0 && check->result == RESULT_FAIL))
        return false;
    bool is_sampled = check->base > 0;
    // Two standard errors, if each sample that is off was so by chance.
    double noise = is_sampled ? 2 * sqrt(off / check->base) : 0;
    double wanted =
        round_up(off * (varies || !is_sampled ? room_for_what_varies : room_for_samples) + noise);
    if (departure < 0)
        bound->too_few = fmax(bound->too_few, fmin(wanted, 1));
    else
        bound->too_many = fmax(bound->too_many, check->is_share ? fmin(wanted, 1) : wanted);
    return true;
}
