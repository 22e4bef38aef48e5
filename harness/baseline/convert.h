// Baselines in the form of the first two revisions: lines like "CASE CHECK flaky: reason", and
// from the second on "passed CASE: CHECK...". No other module knows of that form.
#pragma once

#include "harness/baseline/content.h"

Content *convert_baseline(const Baseline *baseline, char *const *lines, GError **error);
