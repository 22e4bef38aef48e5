// Runtimes name files in /tmp by their pid, and every pid namespace has the same pids.
#pragma once

#include "lib/error.h"

// Gives this process a mount namespace with a new /tmp. All that the machine's holds now is there
// too, as the same files, but for those named by a pid. What is added at its top stays private.
bool private_tmp_enter(GError **error);
