// An expectation's phases, roles and facts, which only a truth can confirm.
#pragma once

#include "harness/model/expectation.h"
#include "harness/model/truth.h"

// One that the truth lacks is an error, with the expectation's file and line.
bool truth_names_confirm(const Expectation *expectation, const Truth *truth, GError **error);
