// What the commands exit with.
#pragma once

#include "harness/model/result.h"

typedef enum {
    EXIT_PASSED = 0,
    EXIT_FAILED = 1,
    EXIT_USAGE = 2,
    EXIT_NO_VERDICT = 3,
    EXIT_SIGNAL_BASE = 128, // plus the signal that interrupted it
} ExitCode;

// The exit code of `run` and `verify` for these CaseResults. A case that ran only as the control
// does not count as something judged.
ExitCode exit_code_of_cases(const GPtrArray *cases, bool strict);

// The whole run's checks and its problems count too.
ExitCode exit_code_of_run(const RunResult *run);

bool exit_code_is_failed_by(const CheckResult *check, bool strict);
bool exit_code_is_failed_by_case(const CaseResult *result, bool strict);

// Whether the check leaves the run without a verdict.
bool exit_code_is_in_doubt_by(const CheckResult *check, bool strict);

// Whether the case fails the run, or leaves it without a verdict.
bool exit_code_is_spoilt_by(const CaseResult *result, bool strict);
