// How a case stands, from how its checks do.
#pragma once

#include "harness/model/listing.h"

// How many of the case's checks stand so.
unsigned standing_count(const CaseResult *result, Standing standing);

// The names of those checks, joined by commas. The caller frees them.
char *standing_names(const CaseResult *result, Standing standing);

// The case passed, but one of its `should` checks failed, known or not.
bool standing_is_warned_pass(const CaseResult *result);

// The case failed, and the baseline lists each `must` check that did.
bool standing_is_known_failure(const CaseResult *result);

// The case failed, but only in checks that are listed or are newer than the baseline.
bool standing_is_excused_failure(const CaseResult *result);

// The whole case is newer than the baseline.
bool standing_is_new_case(const CaseResult *result);

// It is a check of the expectation, of either level, and is unsupported or skipped.
bool standing_is_left_out(const CheckResult *check);

// The names of those, joined by commas. The caller frees them.
char *standing_names_left_out(const CaseResult *result);

// The case passed, but a check was left out.
bool standing_is_partial_pass(const CaseResult *result);

// The case's message, or else that of the first check that has the case's result. Borrowed, and
// NULL if there is none.
const char *standing_reason(const CaseResult *result);
