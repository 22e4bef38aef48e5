// Several runs side by side: a row for each case, and a column for each run or set of shards.
#pragma once

#include "harness/report/columns.h"

typedef struct {
    GPtrArray *columns;          // of Column, in the order of the sources
    GPtrArray *ids;              // of every case, sorted by area and then by name
    GPtrArray *areas;            // of their names, sorted
    GPtrArray *warnings;         // of strings: missing and doubled shards, what has no verdict
    bool fails_only_when_merged; // a check that no shard had the samples for
} Matrix;

// The runs and the origins must outlive the matrix.
Matrix *matrix_new(const Source *sources, size_t count);
void matrix_free(Matrix *matrix);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Matrix, matrix_free)

// The sum over the matrix's cases in an area, or over all if `area` is NULL.
Score matrix_score(const Matrix *matrix, const Column *column, const char *area);

// How many of those cases the column lacks.
unsigned matrix_count_missing(const Matrix *matrix, const Column *column, const char *area);

// What a cell shows for an entry: the name of its result, or "warning" for a pass with a failed
// `should` check.
const char *matrix_mark(const CaseResult *result);
