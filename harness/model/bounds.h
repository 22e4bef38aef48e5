// The bound that an entry gets for what was seen.
#pragma once

#include "harness/model/listing.h"

// Widens `bound` so that it holds this count with room to spare, and more if it varies from run to
// run. False if the check has no count.
bool bounds_take_in(Bound *bound, const CheckResult *check, bool varies);
