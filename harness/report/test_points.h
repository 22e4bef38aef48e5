// A run as the list of tests that TAP and JUnit show. One of them fails exactly when the run does.
#pragma once

#include "harness/model/result.h"

typedef enum {
    POINT_PASSED,
    POINT_SKIPPED,
    POINT_KNOWN_FAILURE,
    POINT_FAILED,
    POINT_NO_VERDICT,
    POINT_OUTCOME_COUNT,
} PointOutcome;

// All text is printable, and only `details` has line breaks. None is NULL.
typedef struct {
    char *name, *area;
    PointOutcome outcome;
    char *summary, *details;
    double seconds;
    const Costs *costs; // borrowed; NULL if it is no case
} TestPoint;

// A point for each entry of the run's cases, then one for each fault of the run as a whole.
GPtrArray *test_points_of_run(const RunResult *run);
