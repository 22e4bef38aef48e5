// The search: generates programs, and follows each new fault to a finding.
#pragma once

#include "harness/baseline/baseline.h"
#include "harness/hunt/finding.h"
#include "harness/hunt/rig.h"

typedef struct {
    unsigned programs; // that ran
    unsigned skipped;  // this machine cannot build or host them
    unsigned broken;   // they did not build, or could not prove their shape
    unsigned stacks;   // distinct ones with a verdict
    unsigned known;    // faults that the baseline explains
    unsigned trials;   // of a fault, on fresh runs
    unsigned unconfirmed;
    unsigned failed_once; // those of them that the judge had failed, and that the end cut short
} HuntTotals;

typedef struct Hunt Hunt;
struct Hunt {
    // Set by the caller, and borrowed.
    Rig *rig;
    const Palette *palette;
    const Suite *suite;
    const Baseline *baseline;      // may be NULL
    const Adapter *second_opinion; // may be NULL
    const char *findings_folder, *repeat_options;
    bool strict;
    bool control_fails; // twice, in a way that the baseline does not allow
    void (*report)(const Hunt *hunt, const char *news); // a line for the user

    HuntTotals totals;
    GPtrArray *findings; // of Finding, with those that the baseline explains
    GHashTable *stacks_seen;
    uint64_t unconfirmed_seed; // of the last such suspect
    char *first_problem;       // why the first program was skipped or broken
};

void hunt_init(Hunt *hunt);
void hunt_clear(Hunt *hunt);

// Runs the programs of these seeds. It returns false only on an error.
bool hunt_seeds(Hunt *hunt, const uint64_t *seeds, unsigned count, GError **error);

// Those that the baseline does not explain.
unsigned hunt_count_findings(const Hunt *hunt);

// An upper bound on the chance that any finding so far is a false alarm of the statistics.
double hunt_false_alarm_chance(const Hunt *hunt);
