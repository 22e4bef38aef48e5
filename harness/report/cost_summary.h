// What a profiler cost, in the words that the reports share.
#pragma once

#include "harness/report/matrix.h"

// "120 ms of CPU time, 31.2 MiB, 14 descriptors, 1.8% (7 ms) taken from the workload", and what
// that leaves out. NULL if there are no figures. Free it.
char *cost_summary_in_words(const Costs *costs);

// The same for a table or a line: "120 ms, 31.2 MiB, 14 fds, 1.8%".
char *cost_summary_in_short(const Costs *costs);

// The median case's CPU time and overhead, and the largest memory and descriptors, of these
// CaseResults. NULL if none has figures. Free it.
char *cost_summary_of_cases(const GPtrArray *cases);
char *cost_summary_of_column(const Matrix *matrix, const Column *column);
