// Where flametest's own files are. A build folder has the layout of an installation, and both are
// found from the running program, so either can be moved.
#pragma once

#define INSTALLED_COMMANDS "bin"
#define INSTALLED_DATA "share/flametest"
#define INSTALLED_ADAPTERS INSTALLED_DATA "/adapters"
#define INSTALLED_SOURCES INSTALLED_DATA "/workloads"
#define INSTALLED_BUILDER INSTALLED_SOURCES "/build-workload"
#define INSTALLED_BUILDS INSTALLED_SOURCES "/builds.txt"
#define INSTALLED_PROGRAMS "lib/flametest"
#define INSTALLED_WORKLOADS INSTALLED_PROGRAMS "/workloads"

// Names the folder in which `ci/setup runtimes` installs, and the builder looks.
#define RUNTIMES_VARIABLE "FLAMETEST_RUNTIMES"

// The absolute path of one of the above, with links resolved if it exists. Free it.
char *installation_path(const char *relative);

// The folder in which `ci/setup peers` installs other people's profilers. Free it.
char *installation_peers(void);
