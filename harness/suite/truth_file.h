// Reading the JSON file in which a workload leaves its truth.
#pragma once

#include "harness/model/truth.h"
#include "lib/error.h"

Truth *truth_load(const char *path, GError **error);
Truth *truth_parse(const char *path, const char *text, GError **error);
