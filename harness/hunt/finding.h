// A fault that fresh runs have confirmed, and its files.
#pragma once

#include "harness/hunt/fault.h"
#include "harness/hunt/palette.h"

#include <jansson.h>

typedef enum {
    OPINION_NONE, // the reference profiler did not run, or is the one that is hunted
    OPINION_PASSES,
    OPINION_FAILS_TOO,
} Opinion;

typedef struct {
    char *name; // of its case
    uint64_t seed;
    Fault fault;
    Plan plan;
    GArray *traits;
    CaseResult *result; // of the last run that confirmed it
    bool is_shrunk;
    double shrink_seconds;
    Opinion opinion;
    const char *known_as; // the case whose known failure explains it; else NULL
    unsigned repeats;     // later faults that were taken for the same
} Finding;

void finding_free(Finding *finding);

// Adds a number to its name if `folder` has files of that name, which a user may have edited.
void finding_take_free_name(Finding *finding, const char *folder);

// Writes its case and its note into the suite in `folder`. `options` are those that repeat the run.
bool finding_write(const Finding *finding, const Palette *palette, const RunResult *run,
                   const char *options, const char *folder, GError **error);
void finding_remove(const Finding *finding, const char *folder);

json_t *finding_to_json(const Finding *finding);
