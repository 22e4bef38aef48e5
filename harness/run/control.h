// The control tells a profiler that is set up wrongly from one that has a bug.
#pragma once

#include "harness/model/result.h"
#include "harness/suite/adapter.h"

// Unless the control passed, makes its result `broken`, with the likely cause, and returns false.
bool control_accept(CaseResult *control, const Adapter *adapter);
