// Which instructions of a routine are in a loop.
#pragma once

#include "harness/code/routine.h"

// Sets `in_loop`; where in doubt, to true. No loop passes an instruction for which `ends` holds.
void loops_find(Routine *routine, bool (*ends)(const Instruction *instruction));
