// The verdicts on aspects. Every round counts for one, also after it has passed.
#pragma once

#include "harness/judge/aspect.h"
#include "harness/judge/verdict.h"

// `among` is the number of aspects that share the risk of a false alarm.
Verdict *inspection_add(GPtrArray *verdicts, const Aspect *aspect, unsigned among);
