// Which runs share a column of the matrix, what each column is called, and what it lacks.
#pragma once

#include "harness/report/matrix.h"

// Columns with labels that all differ, and as yet no cells.
GPtrArray *columns_from_sources(const Source *sources, size_t count);

// Appends a warning for missing shards and one for doubled ones. False if any is missing.
bool columns_check_shards(const Column *column, GPtrArray *warnings);

// Appends a warning for each run that was interrupted, and for each of its problems. False if
// any was interrupted.
bool columns_check_runs(const Column *column, GPtrArray *warnings);
