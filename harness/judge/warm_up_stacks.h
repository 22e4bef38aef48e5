// Telling the stacks of a workload's warm-up from those of its phases.
#pragma once

#include "harness/model/truth.h"
#include "lib/profile.h"

// Whether the stack is warm-up: by a function in it, by its thread or, if its leaf has no name, by
// its timestamps.
bool warm_up_owns(const Stack *stack, const Profile *profile, const Truth *truth);

bool warm_up_runs_in(const Frame *frame);

// Kernel and error frames do not count.
bool stack_has_named_leaf(const Stack *stack);

// On the clock of the profile's timestamps.
int64_t moment_in_profile(const Profile *profile, Moment moment);
