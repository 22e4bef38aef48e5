#pragma once

#include "harness/hunt/palette.h"
#include "harness/hunt/plan.h"

// The plan of a seed. The palette only takes from it what the profiler or the processor lacks.
void plan_generate(Plan *plan, uint64_t seed, const Palette *palette);
