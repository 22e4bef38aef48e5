// The true stacks of a plan, as an expectation. They follow from the plan alone.
#pragma once

#include "harness/hunt/palette.h"
#include "harness/hunt/plan.h"

// The check on the samples of all paths. Each path also has checks named "pathLABEL-TOPIC".
#define CHECK_SAMPLED "sampled"
#define PATH_CHECK_STACK "stack"

// Free both.
char *write_expectation(const Plan *plan, const Palette *palette);
char *write_true_stack(const Plan *plan, const Path *path);
