// The keys of adapters up to 0.1.0. Nothing else knows them.
#pragma once

#include "harness/suite/yaml_tree.h"

// Moves each such key of one file to its place of today, with its line and its spelling for errors.
// The file's groups must be maps by now.
bool adapter_convert(YamlNode *root, GError **error);
