// All aspects, and which of them a case is judged on.
#pragma once

#include "harness/judge/aspect.h"
#include "harness/judge/verdict.h"

// Ends in NULL.
extern const Aspect *const aspects[];

VerdictsOpen aspects_open;
bool aspects_has(const char *name);
