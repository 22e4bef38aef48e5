// What a column ran, and did not judge.
#pragma once

#include "harness/report/columns.h"

// Appends a warning for each broken control, one for the other cases without a verdict, and one if
// nothing was judged. Marks the column accordingly.
void verdict_gaps_find(Column *column, GPtrArray *warnings);

// Whether the column has a verdict on a case that it selected.
bool verdict_gaps_is_judged(const Column *column, const char *id);
