// Making a baseline's entries fit what a profiler did.
#pragma once

#include "harness/baseline/content.h"

// Changes the content, and appends a line to `changes` for each entry that it touched.
void learn_from(Baseline *baseline, const BaselineLesson *lesson, GPtrArray *changes);
