// Loading the cases: ours and those of the user's own folders, found by their files.
#pragma once

#include "harness/suite/cases.h"

// `folders` may be NULL. Each holds expected/AREA/NAME.yaml and workloads/AREA/NAME.*, or the two
// side by side in AREA/.
Suite *suite_load(const char *const *folders, GError **error);
void suite_free(Suite *suite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Suite, suite_free)

// Adds "area/name:default-rate" for each case that asks for it.
void suite_add_default_rate_cases(Suite *suite);

// The paths of a workload's program and of its parts. Free the list.
GStrv workload_binaries(const char *program);

// Adds those of the case.
void case_add_binaries(const Case *entry, GStrvBuilder *binaries);
