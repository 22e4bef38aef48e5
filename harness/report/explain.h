// Why a case has its result, in the words that the terminal, TAP and JUnit share.
#pragma once

#include "harness/model/result.h"
#include "harness/report/sheet.h"

#define EXPLAIN_NAMED_BY_US                                                                        \
    "flametest named the frames from their addresses, so the profiler's own naming was not "       \
    "judged."

// Whether a reader must look at the case: it has a failure or a warning that the baseline does not
// know, a known failure that passed, or no verdict.
bool explain_is_needed(const CaseResult *result);

// Appends indented lines on the checks that need a look, or on every check; then the usual cause,
// the public reports and the command.
void explain_case(Sheet *sheet, const CaseResult *result, bool every_check);

// The colour of a result.
Ink explain_ink(Result result);
