// From the results of checks to that of their case.
#pragma once

#include "harness/model/result.h"

// Sets the case's result and message. With an `only_check`, that check alone can make it pass.
void outcome_of_case(CaseResult *result, const char *only_check);
