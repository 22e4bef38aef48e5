// What the profiler was judged on when its baseline was written: runtimes, modes, abilities, and
// the checks that every case gets. A check that needs no more than that must be judged again.
#pragma once

#include "harness/baseline/content.h"

// Every name that can be claimed. Free the array.
const char **claims_list_names(const Baseline *baseline);

// Adds what a case shows by having this check judged. `mode` is NULL if it is not known. Only the
// check's name, kind and needs count.
void claims_add(GHashTable *claims, const Case *entry, const char *mode, const CheckResult *check);

// Whether the claims take in the case, in some mode, and that check of it must then be supported.
bool claims_cover_check(GHashTable *claims, const Case *entry, const CheckResult *check);

// Makes the baseline's claims fit these CaseResults, and appends to `changes` what came and went.
void claims_learn(Baseline *baseline, const GPtrArray *cases, const BaselineLesson *lesson,
                  GPtrArray *changes);
