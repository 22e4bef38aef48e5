#pragma once

#include "harness/hunt/palette.h"
#include "harness/hunt/plan.h"

// Makes any plan a valid one, whose true stacks are known and which the profiler claims. It only
// sets fields to 0, so shrinking always ends.
void plan_settle(Plan *plan, const Palette *palette);
