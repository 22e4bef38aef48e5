// The `budgets` of an adapter.
#pragma once

#include "harness/model/costs.h"
#include "harness/suite/yaml_tree.h"

// A reader for YamlKey.read. The field is a CostBudget for each Cost.
bool budgets_read(const YamlNode *value, void *field, GError **error);

// Fails if one is given that takes a kind of case which is not among these. Each CostCase has a
// bit.
bool budgets_can_be_measured(const CostBudget *budgets, unsigned cost_cases, GError **error);
