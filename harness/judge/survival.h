// Whether the workload and the profiler run to their ends. A later round can fail what has passed.
#pragma once

#include "harness/judge/verdict.h"

VerdictsOpen survival_open;
