// The raw commands of a case, for someone who wants to run them by hand.
#pragma once

#include "harness/run/setup/settings.h"

#include <stdio.h>

// Prints them as lines for a shell, with no gates and no harness.
void dry_run_print(FILE *out, const Task *task, const RunSettings *settings);
