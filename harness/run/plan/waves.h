// Which attempts of a batch share the next recording.
#pragma once

#include "harness/run/plan/attempt.h"

// Those of `attempts` that should, in a new array; none if all are decided.
GPtrArray *waves_next(const GPtrArray *attempts, const RunSettings *settings, bool is_first);
