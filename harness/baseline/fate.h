// How a check, or all that an entry is about, fared over several runs.
#pragma once

#include "harness/baseline/content.h"

typedef struct {
    const CaseResult *result;
    const CheckResult *check;
} Sighting;

// From "CASE CHECK" to an array of Sighting, for these CaseResults. A case that the machine cannot
// host has one, under its id. A broken one has none. Free the table.
GHashTable *fate_collect(const GPtrArray *cases);

typedef struct {
    unsigned results;          // that an entry must allow; 0 if nothing was seen
    Bound bound;               // that holds all of it with room to spare
    bool has_counts;           // something was off, so that `bound` is about it
    bool is_total;             // all the samples may be wrong
    unsigned runs;             // of a case, in which something was seen
    bool is_race;              // it has both passed and failed
    const Sighting *departure; // the first that did not pass, or that nearly did not
} Fate;

Fate fate_of(const Baseline *baseline, const GArray *sightings);

// What needs no entry, or may be the machine's doing, says nothing of the profiler.
bool fate_is_told_by(const Baseline *baseline, const Sighting *sighting);

Bound fate_bound(const Baseline *baseline, const GArray *sightings, bool varies);
