// What an expectation's patterns refer to in a workload.
#pragma once

#include "harness/model/expectation.h"

// The Elements of all its patterns, borrowed, in a new array.
GPtrArray *references_of(const Expectation *expectation);
