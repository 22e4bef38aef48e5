// Which runs share a column of the matrix, what each column is called, and what it lacks.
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
    CaseResult *whole;    // its checks are the whole run's, of all shards together
    GHashTable *cells;    // from a case's id to its Cell
    GPtrArray *unclaimed; // of CaseResult: for other columns' cases of runtimes that it leaves out
    bool lacks_cases;     // that it was meant to run
    bool lacks_verdict;   // on those, or on any that it ran
} Column;

// The first of a column's runs, which has the same profiler and kernel as the others.
const RunResult *column_run(const Column *column);

// NULL if the case did not run in this column.
const Cell *column_cell(const Column *column, const char *id);

// Columns with labels that all differ, and as yet no cells.
GPtrArray *columns_from_sources(const Source *sources, size_t count);

// Appends a warning for missing shards and one for doubled ones. False if any is missing.
bool columns_check_shards(const Column *column, GPtrArray *warnings);

// Appends a warning for each run that was interrupted, and for each of its problems. False if
// any was interrupted.
bool columns_check_runs(const Column *column, GPtrArray *warnings);
