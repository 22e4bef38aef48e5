// Where a workload can spend its time. The loop of FT_PHASE goes round a few dozen times in all.
// So an instruction that is in no other loop, in a function that is called from no other loop,
// runs for nanoseconds, while the loop that it waits for runs for the whole phase.
#pragma once

#include "harness/code/routine.h"

// `routines` are those of all the workload's files, decoded.
void heat_find(const GPtrArray *routines);

bool heat_is_called_often(const Routine *routine);

// Whether samples can land on this instruction more than once in a while.
bool heat_lingers(const Routine *routine, const Instruction *instruction);
