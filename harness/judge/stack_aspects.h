// The aspects that look at whole stacks and their lines. docs/checks.md gives their rules.
#pragma once

#include "harness/judge/aspect.h"

extern const Aspect entry_point_aspect, call_chain_aspect, kernel_stack_aspect, source_lines_aspect;
