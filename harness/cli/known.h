// The baseline of a command, with what its conditions need to know of this machine.
#pragma once

#include "harness/baseline/baseline.h"

Baseline *known_open(const char *name_or_path, bool to_update, const Suite *suite, GError **error);
