// Collects the stacks that may explain a failure, and picks the few that are worth showing.
#pragma once

#include "harness/model/pattern.h"

typedef struct Suspects Suspects;

Suspects *suspects_new(void);
void suspects_free(Suspects *suspects);

// A stack that should have matched. `accounted_for` says that it is right for another phase.
void suspects_add_miss(Suspects *suspects, const Stack *stack, const Pattern *pattern,
                       bool accounted_for);

// One of too many stacks that match. `note` may be NULL.
void suspects_add_match(Suspects *suspects, const Stack *stack, const Pattern *pattern,
                        const char *note);

// A stack with a fault at this frame, which may be -1. `needs` say what is worth showing.
void suspects_add_fault(Suspects *suspects, const Stack *stack, int frame, unsigned needs,
                        const char *note);

// Appends the commonest and closest as new NearStacks.
void suspects_pick(const Suspects *suspects, GPtrArray *near_stacks);
