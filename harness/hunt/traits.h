// What is special about a plan, in words. Findings are named, grouped and explained by their
// traits.
#pragma once

#include "harness/hunt/palette.h"
#include "harness/hunt/plan.h"
#include "harness/model/abilities.h"

typedef struct {
    const char *name;
    unsigned needs;    // Ability
    const char *cases; // the bundled cases about it, with spaces between; may be NULL
} Trait;

// Each has an entry for every value of its enum.
extern const Trait shape_traits[], call_traits[], event_traits[], loading_traits[], edge_traits[];
extern const Trait idle_trait;

// Arrays of Trait, each trait once. They borrow from the palette. Free them.
GArray *traits_of_path(const Plan *plan, const Path *path, const Palette *palette);
GArray *traits_of_plan(const Plan *plan, const Palette *palette);

bool traits_include(const GArray *traits, const GArray *part);
unsigned traits_needs(const GArray *traits);

// "a tail call, a thread". Free it.
char *traits_describe(const GArray *traits);
