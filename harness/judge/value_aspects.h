// The aspects about what a profile says besides its stacks.
#pragma once

#include "harness/judge/aspect.h"

extern const Aspect period_aspect, times_aspect, thread_ids_aspect, mappings_aspect;
