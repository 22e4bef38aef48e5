// From an adapter's file to its name, and back for the bundled ones.
#pragma once

#include <glib.h>

// Free it.
char *adapter_name_of_file(const char *path);

// The names of the bundled adapters, and the path of a bundled file such as ("perf-fp", ".yaml").
// Free both.
GStrv adapter_bundled_names(void);
char *adapter_bundled_path(const char *name, const char *suffix);
