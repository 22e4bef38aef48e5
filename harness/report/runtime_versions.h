// Which versions of the runtimes ran the cases.
#pragma once

#include "harness/model/result.h"

// As "go 1.24.13, 1.26.8; python 3.11.2", for these CaseResults. NULL if none has one. Free it.
char *runtime_versions_of(const GPtrArray *cases);

// As "python 3.11.2", or NULL. Free it.
char *runtime_version_of_case(const CaseResult *result);
