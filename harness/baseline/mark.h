// What a baseline says of one check, for the modules that apply and update it.
#pragma once

#include "harness/baseline/content.h"

// The machine could not host it, so that nothing of the profiler was seen.
bool mark_is_unhosted(const CaseResult *result);

// What it may do with no entry.
Listing mark_by_default(const Baseline *baseline, const CaseResult *result,
                        const CheckResult *check);

// The first entry that allows what it did, or else the most specific one. NULL if there is none,
// or if only a general one is about it and it needs no excuse.
Entry *mark_find_entry(const Baseline *baseline, const CaseResult *result,
                       const CheckResult *check);

// Whether it stands as expected under this entry, which may be NULL.
bool mark_is_allowed(const Baseline *baseline, const CaseResult *result, const CheckResult *check,
                     const Entry *entry);
