// From the results of checks to that of their case. judge_exit_code() goes on to that of a run.
#pragma once

#include "harness/judge/result.h"

// Sets the case's result and message. With an `only_check`, that check alone can make it pass.
void outcome_of_case(CaseResult *result, const char *only_check);
