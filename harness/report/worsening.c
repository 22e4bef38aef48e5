#include "harness/report/worsening.h"

#include "harness/model/bounds.h"

// A small fault may well double from one run to the next, and so may a count that is not sampled.
static const double least_room_for_samples = 0.1, least_room_for_others = 1;

static Bound bound_of(const CheckResult *check, const GPtrArray *older)
{
    for (guint i = 0; !check->listing.reason && i < older->len; i++)
        check = older->pdata[i];
    return check->listing.reason ? check->listing.bound : NO_BOUND;
}

static bool has_failure_beyond(const GPtrArray *checks, Bound bound)
{
    for (guint i = 0; i < checks->len; i++) {
        const CheckResult *check = checks->pdata[i];
        if (check->result == RESULT_FAIL && check_exceeds(check, bound))
            return true;
    }
    return false;
}

// Whether it is past the widest bound that an update would give the older failures.
static bool has_outgrown(const CheckResult *check, const GPtrArray *older)
{
    Bound seen = {0, 0};
    bool has_failed = false;
    for (guint i = 0; i < older->len; i++) {
        const CheckResult *earlier = older->pdata[i];
        if (earlier->result != RESULT_FAIL)
            continue;
        if (!bounds_take_in(&seen, earlier, true))
            return false;
        has_failed = true;
    }
    double room = fmax(fmax(seen.too_few, seen.too_many),
                       check->base >= 0 ? least_room_for_samples : least_room_for_others);
    return has_failed && fabs(check_departure(check)) > room &&
           check_exceeds(check, (Bound){room, room});
}

const CheckResult *worsening_find(const GPtrArray *older, const GPtrArray *newer)
{
    for (guint i = 0; i < newer->len; i++) {
        const CheckResult *check = newer->pdata[i];
        if (check->result != RESULT_FAIL)
            continue;
        Bound bound = bound_of(check, older);
        // A bound that the older run was past already cannot tell the two apart.
        bool bound_tells = bound_is_set(bound) && !has_failure_beyond(older, bound);
        if (bound_tells ? check_exceeds(check, bound) : has_outgrown(check, older))
            return check;
    }
    return NULL;
}
