// Keeping a baseline short where a check departs in the same way on many builds of a runtime.
#pragma once

#include "harness/baseline/content.h"

// Replaces new entries for single builds by one with a condition, where a version divides the
// builds that have them from those that do not. `cases` is of CaseResult, and the keys of `old` are
// the entries to leave alone.
void versions_merge_entries(Baseline *baseline, const GPtrArray *cases, GHashTable *old);
