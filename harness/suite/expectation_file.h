// Reading an expectation from its YAML file.
#pragma once

#include "harness/model/expectation.h"
#include "lib/error.h"

Expectation *expectation_load(const char *path, GError **error);
Expectation *expectation_parse(const char *path, const char *text, GError **error);
