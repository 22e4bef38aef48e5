// Makes a plan smaller while it still shows a fault. These return false only on an error. After an
// interruption they leave the smallest plan so far.
#pragma once

#include "harness/hunt/fault.h"
#include "harness/hunt/rig.h"

typedef struct {
    Rig *rig;
    const Palette *palette;
    Fault fault;
    Plan plan;
} Shrinking;

// Drops the paths that the fault does not need. `*recurs` is whether it showed again at all.
bool shrink_paths(Shrinking *shrinking, bool *recurs, GError **error);

// Drops steps, and makes the rest as plain as they can be.
bool shrink_steps(Shrinking *shrinking, GError **error);
