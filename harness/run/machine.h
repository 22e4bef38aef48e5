// What produced a result: the machine, the compiler and our version.
#pragma once

#include "harness/model/result.h"

// The cores that this process may run on.
unsigned machine_cores(void);

void machine_describe(RunResult *run);
