#pragma once

#include "harness/hunt/plan.h"

// Appends step `index` as x86-64 assembly in a C statement. Its CFI is right at every instruction.
void write_assembly(GString *out, const Plan *plan, const Path *path, int index);
