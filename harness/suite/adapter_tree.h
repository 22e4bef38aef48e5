// An adapter's file as one YAML tree, with what it inherits through `extends`.
#pragma once

#include "harness/suite/yaml_tree.h"

// The trees of the file and of those that it extends. The first has all the keys that hold, and
// borrows from the others; each node still names its own file and line. Groups such as `hz` are
// maps, however the files spell them. Free the array.
GPtrArray *adapter_tree_load(const char *path, GError **error);
