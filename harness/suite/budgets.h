// The `budgets` of an adapter.
#pragma once

#include "harness/model/costs.h"
#include "harness/suite/yaml_tree.h"

// A reader for YamlKey.read. The field is a CostBudget for each Cost.
bool budgets_read(const YamlNode *value, void *field, GError **error);

// Fails if one is given that only native cases measure. For a profiler that claims none of those.
bool budgets_need_no_native_case(const CostBudget *budgets, GError **error);
