// Turns a routine's instructions into the links of the model.
#pragma once

#include "harness/code/scopes.h"

// Call it after scopes_read() and heat_find().
void links_add(Code *code, const Scopes *scopes, const Routine *routine);
