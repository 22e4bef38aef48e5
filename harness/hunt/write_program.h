#pragma once

#include "harness/hunt/palette.h"
#include "harness/hunt/plan.h"

// The workload of a plan, as one C file with its directives. Free it.
char *write_program(const Plan *plan, const Palette *palette);
