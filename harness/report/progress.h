// How far a run is, and about how long the rest will take.
#pragma once

#include <stdbool.h>

typedef struct {
    unsigned done, total;
    double seconds; // since the start
} RunProgress;

// "[40/181] 141 left, about 3 min". Free it.
char *progress_text(RunProgress progress);

// Whether a log that had its last such line at that time, or 0, is due another.
bool progress_is_due_in_log(RunProgress progress, double logged_seconds);
