// Whether a check that was already known to fail, or to be flaky, has become worse.
#pragma once

#include "harness/model/result.h"

// `older` and `newer` hold the CheckResults of one check, one for each repetition. Returns the one
// of `newer` that is further off than its baseline or the older failures allow, or NULL.
const CheckResult *worsening_find(const GPtrArray *older, const GPtrArray *newer);
