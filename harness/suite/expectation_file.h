// Reading an expectation from its YAML file.
#pragma once

#include "harness/model/expectation.h"
#include "harness/suite/yaml_tree.h"

Expectation *expectation_load(const char *path, GError **error);
Expectation *expectation_from_tree(const YamlNode *root, GError **error);
