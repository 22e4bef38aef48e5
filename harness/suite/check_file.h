// Reading one entry of an expectation's `checks`.
#pragma once

#include "harness/model/check.h"
#include "harness/suite/yaml_tree.h"

Check *check_read(const YamlNode *map, GError **error);
