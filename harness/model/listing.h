// What a check's result means, once its level and the baseline are taken into account.
#pragma once

#include "harness/model/result.h"

#include <math.h>

#define RESULT_BIT(result) (1U << (result))

enum {
    RESULTS_FLAKY = RESULT_BIT(RESULT_PASS) | RESULT_BIT(RESULT_FAIL),
    RESULTS_UNJUDGED = RESULT_BIT(RESULT_SKIP) | RESULT_BIT(RESULT_UNSUPPORTED),
};

// How often a case is run to find a race, or to show that one is gone. A fault that shows in one
// run of five escapes them once in 90.
enum {
    RUNS_OF_A_RACE = 20
};

#define NO_BOUND ((Bound){INFINITY, INFINITY})

typedef enum {
    STANDING_PASSED,
    STANDING_FAILED,     // a `must` check, and the baseline does not allow that
    STANDING_WARNING,    // a `should` check, and the baseline does not allow that
    STANDING_KNOWN,      // failed or inconclusive, as the baseline says
    STANDING_FIXED,      // passed, though the baseline says that it does not
    STANDING_NEW,        // failed or inconclusive, but is newer than the baseline
    STANDING_LOST,       // unsupported or skipped, though the baseline has it judged
    STANDING_NO_VERDICT, // broken or inconclusive
    STANDING_NOT_JUDGED, // unsupported or skipped
} Standing;

// The one place where a result is held against its listing.
Standing standing_of_check(const CheckResult *check);

// Whether it stands as the baseline expects, so that nobody need look at it.
bool standing_is_expected(Standing standing);

// An entry of the baseline is about it, and it is within that entry's bound.
bool check_is_known(const CheckResult *check);

// And that entry lets it pass or not.
bool check_is_flaky(const CheckResult *check);

// How far its count is from the right one, as a share: -0.2 for a loss of 20%. NAN if it has no
// count, or nothing that the count could be a share of.
double check_departure(const CheckResult *check);

// Whether its count is further off than sampling can explain under this bound.
bool check_exceeds(const CheckResult *check, Bound bound);

bool bound_is_set(Bound bound);

// "up to 30% too few", as a baseline has it. Free it.
char *bound_text(Bound bound);

// Frees what `listing` held, and copies `from` into it.
void listing_set(Listing *listing, const Listing *from);
