#include "harness/model/listing.h"

#include "harness/model/chance.h"
#include "harness/model/check.h"

// For a count that is right at its bound. An update leaves room, so most are well within it.
static const double false_alarm = 1e-4;

double check_departure(const CheckResult *check)
{
    // Its samples are all missing, so there is nothing to count among them.
    if (check->base == 0)
        return -1;
    double whole = check->base > 0 ? check->base : check->expected;
    return whole > 0 ? (check->observed - check->expected) / whole : NAN;
}

bool bound_is_set(Bound bound)
{
    return isfinite(bound.too_few) || isfinite(bound.too_many);
}

bool check_exceeds(const CheckResult *check, Bound bound)
{
    double departure = check_departure(check), base = check->base;
    if (!bound_is_set(bound))
        return false;
    // A failure that no count explains is of another kind than the one that was measured.
    if (isnan(departure) || (departure == 0 && check->result == RESULT_FAIL))
        return true;
    if (departure >= -bound.too_few && departure <= bound.too_many)
        return false;
    if (!(base > 0))
        return true;
    double trials = check->is_share ? base : INFINITY, count = fmin(check->observed, trials);
    double chance = departure < 0
                        ? chance_at_most(count, check->expected - bound.too_few * base, trials)
                        : chance_at_least(count, check->expected + bound.too_many * base, trials);
    return chance <= false_alarm || (departure < 0 ? bound.too_few : bound.too_many) == 0;
}

static bool is_beyond_bound(const CheckResult *check)
{
    return (check->result == RESULT_FAIL || check->result == RESULT_INCONCLUSIVE) &&
           check_exceeds(check, check->listing.bound);
}

bool check_is_known(const CheckResult *check)
{
    return check->listing.reason && !is_beyond_bound(check);
}

bool check_is_flaky(const CheckResult *check)
{
    return check_is_known(check) && check->listing.results & RESULT_BIT(RESULT_PASS);
}

Standing standing_of_check(const CheckResult *check)
{
    const Listing *listing = &check->listing;
    unsigned allowed = listing->results;
    // What may pass or fail may well land between the two.
    if ((allowed & RESULTS_FLAKY) == RESULTS_FLAKY)
        allowed |= RESULT_BIT(RESULT_INCONCLUSIVE);
    bool is_allowed = allowed & RESULT_BIT(check->result) && !is_beyond_bound(check);
    // An empty profile keeps its round from the older checks, which would have failed.
    bool is_new =
        listing->is_new && check->kind != CHECK_KIND_SURVIVAL && check->kind != CHECK_KIND_PRESENCE;
    switch (check->result) {
    case RESULT_PASS:
        return is_allowed || !listing->reason ? STANDING_PASSED : STANDING_FIXED;
    case RESULT_FAIL:
        if (is_allowed || is_new)
            return is_allowed ? STANDING_KNOWN : STANDING_NEW;
        return check->level == LEVEL_MUST ? STANDING_FAILED : STANDING_WARNING;
    case RESULT_INCONCLUSIVE:
        return is_allowed ? STANDING_KNOWN : is_new ? STANDING_NEW : STANDING_NO_VERDICT;
    case RESULT_BROKEN:
        return STANDING_NO_VERDICT;
    default:
        return is_allowed || !allowed || listing->is_new ? STANDING_NOT_JUDGED : STANDING_LOST;
    }
}

bool standing_is_expected(Standing standing)
{
    return standing == STANDING_PASSED || standing == STANDING_KNOWN ||
           standing == STANDING_NOT_JUDGED;
}

char *bound_text(Bound bound)
{
    if (bound.too_few == bound.too_many)
        return g_strdup_printf("up to %g%% off", 100 * bound.too_few);
    if (bound.too_few > 0 && bound.too_many > 0)
        return g_strdup_printf("up to %g%% too few, up to %g%% too many", 100 * bound.too_few,
                               100 * bound.too_many);
    return g_strdup_printf("up to %g%% too %s", 100 * fmax(bound.too_few, bound.too_many),
                           bound.too_few > 0 ? "few" : "many");
}

void listing_set(Listing *listing, const Listing *from)
{
    char *reason = g_strdup(from->reason);
    g_free(listing->reason);
    *listing = *from;
    listing->reason = reason;
}
