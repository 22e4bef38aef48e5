// Several runs side by side: a row for each case, and a column for each run or set of shards.
#pragma once

#include "harness/model/result.h"
#include "harness/report/score.h"

typedef struct {
    const RunResult *run;
    const char *origin; // where it was read from; NULL if it is the only run
    unsigned group;     // shards share a column only within a group
} Source;

// One case in one column.
typedef struct {
    GPtrArray *entries;      // of CaseResult: its repetitions
    const CaseResult *worst; // the entry that stands for the cell
    unsigned as_bad;         // how many entries have the same mark as that one
    Score score;             // the mean of those entries that have one
} Cell;

typedef struct {
    GArray *sources;      // of Source: one, or the shards of one run
    char *detail;         // what tells it from the other columns, beside the profiler's name; or ""
    char *label;          // the name and the detail
    CaseResult *whole;    // its checks are the findings, of all shards together
    GHashTable *cells;    // from a case's id to its Cell
    GPtrArray *unclaimed; // of CaseResult: for other columns' cases of runtimes that it leaves out
    bool lacks_cases;     // that it was meant to run
    bool lacks_verdict;   // on those, or on any that it ran
} Column;

typedef struct {
    GPtrArray *columns;          // of Column, in the order of the sources
    GPtrArray *ids;              // of every case, sorted by area and then by name
    GPtrArray *areas;            // of their names, sorted
    GPtrArray *warnings;         // of strings: missing and doubled shards, what has no verdict
    bool fails_only_when_merged; // a finding that no shard had the samples for
} Matrix;

// The runs and the origins must outlive the matrix.
Matrix *matrix_new(const Source *sources, size_t count);
void matrix_free(Matrix *matrix);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Matrix, matrix_free)

// The first of a column's runs, which has the same profiler and kernel as the others.
const RunResult *matrix_run(const Column *column);

// NULL if the case did not run in this column.
const Cell *matrix_cell(const Column *column, const char *id);

// The sum over the matrix's cases in an area, or over all if `area` is NULL.
Score matrix_score(const Matrix *matrix, const Column *column, const char *area);

// How many of those cases the column lacks.
unsigned matrix_count_missing(const Matrix *matrix, const Column *column, const char *area);

// What a cell shows for an entry: the name of its result, or "warning" for a pass with a failed
// `should` check.
const char *matrix_mark(const CaseResult *result);
