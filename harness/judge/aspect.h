// An aspect is something that every profile must get right, such as its root frames or its period.
// Each is a check of every case, though no expectation names it. docs/checks.md lists them.
#pragma once

#include "harness/judge/round.h"

typedef struct Inspection Inspection;

// What a profiler need not give; see inspection_gift().
typedef struct {
    const char *name, *rule, *cause;
} Gift;

typedef struct {
    const char *name;  // "profile/..."
    const char *rule;  // what is expected, in words
    const char *cause; // what usually causes a failure
    Gift gift;         // may be empty
    unsigned needs;    // Ability: without them it is unsupported, and is not inspected
    // Called for each round that has samples. It reports through the functions below.
    void (*inspect)(const Round *round, Inspection *inspection);
} Aspect;

// ---- Stacks. They are counted, and a few may be faulty. Report each at most once, and leave out
// those that cannot be told.

void inspection_sound(Inspection *inspection, const Stack *stack);

// `frame` is the index of the one to point at, or -1. The note says what is wrong there.
void inspection_faulty(Inspection *inspection, const Stack *stack, int frame, const char *format,
                       ...) G_GNUC_PRINTF(4, 5);

// ---- A gift is what a profiler need not give, such as lines. One that has given it in the control
// owes it in every case. These are counted apart from the faults.

// For a stack that could have it. `lacking` is the index of a frame that does not, or -1.
void inspection_gift(Inspection *inspection, const Stack *stack, int lacking);

// This profile itself shows that the profiler can give it.
void inspection_owe(Inspection *inspection);

// ---- Values of the whole profile. One that is wrong fails the check at once, so chance must have
// no part in it. The text says what was seen.

void inspection_right(Inspection *inspection, const char *format, ...) G_GNUC_PRINTF(2, 3);
void inspection_wrong(Inspection *inspection, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Why there is no verdict, if nothing else is reported. The result is RESULT_UNSUPPORTED where the
// format has no place for it, which must not vary from run to run, and otherwise RESULT_SKIP.
void inspection_cannot(Inspection *inspection, Result result, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
