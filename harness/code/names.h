// Finds the misspelt function in a pattern, which would make a `never` check that cannot fail.
#pragma once

#include "harness/model/code.h"
#include "harness/model/expectation.h"

// It is an error, with the expectation's file and line and the nearest name, if a pattern names a
// function that is neither in the workload's files or source, nor in the libraries that it uses,
// nor in `profile`, which may be NULL; unless a check demands it, and it is no slip for a known
// one. `paths` are those that `code` was read from.
bool names_confirm(const Expectation *expectation, const Code *code, const char *const *paths,
                   const Profile *profile, GError **error);
