// The verdicts on what a profiler costs in one case. There are none without budgets.
#pragma once

#include "harness/judge/verdict.h"

VerdictsOpen account_open;
bool account_has(const char *name);
