// The control case tells a wrong set-up from a profiler with a bug.
#pragma once

#include "harness/model/result.h"
#include "harness/run/setup/settings.h"

// Whether the other cases can be judged: the profiler survived, and took samples. If so, it fills
// `calibration`. If not, it makes the result `broken`, and says why.
bool control_accept(CaseResult *control, const RunSettings *settings, const Task *task,
                    Calibration *calibration);

// Whether the profiler gave next to nothing for the control in a further build, and no
// baseline puts that down to chance.
bool control_is_lost(const CaseResult *control);
