// Giving a profiler that runs inside its target another unwinder than this machine's.
#pragma once

#include "harness/suite/adapter.h"

// Makes the adapter launch its workloads with `folder` first on the loader's path. The folder holds
// a libgcc_s or a libunwind; a name with no slash may also be one that `ci/setup peers` installs.
bool unwinder_prefer(Adapter *adapter, const char *folder, GError **error);
