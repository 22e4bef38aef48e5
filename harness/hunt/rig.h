// Turns plans into cases in a temporary suite, and runs them as `flametest run` would.
#pragma once

#include "harness/hunt/palette.h"
#include "harness/hunt/plan.h"
#include "harness/run/runner.h"

#define HUNT_AREA "hunt"

typedef struct Rig Rig;

// It borrows its arguments.
Rig *rig_new(Supervisor *supervisor, const RunSettings *settings, const Palette *palette,
             GError **error);
void rig_free(Rig *rig);

typedef struct {
    const Adapter *adapter; // NULL for the one that is hunted
    unsigned most_rounds;   // 0 for as many as the judge wants
    unsigned repeat;        // 0 for once
} Effort;

// The CaseResults of the plans, each as often as it is repeated, in their order. One is NULL if the
// run was interrupted, or the control has no verdict. Free the array. NULL on an error.
GPtrArray *rig_run(Rig *rig, const Plan *plans, unsigned count, Effort effort, GError **error);

bool rig_is_interrupted(const Rig *rig);

// The last run of the hunted profiler, with its control as its only case; NULL before the first.
const RunResult *rig_last_run(const Rig *rig);

// Whether the control of the last run was broken, so that no plan was judged.
bool rig_is_broken(const Rig *rig);

// Writes NAME.c and NAME.yaml into the folder.
bool rig_write_case(const Plan *plan, const Palette *palette, const char *folder, const char *name,
                    GError **error);
