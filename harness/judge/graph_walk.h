// Follows a stack from its root through the workload's graph. A frame may be one of several
// functions, or another's of the same name, so a stack is right if any such reading of it is.
#pragma once

#include "harness/judge/graph_view.h"

typedef enum {
    FLAW_NONE,
    FLAW_CUT,      // nothing above the frame can have called it
    FLAW_CALL,     // its caller cannot call it
    FLAW_INVENTED, // it cannot be there
    FLAW_LEAF,     // it runs only for a moment
    FLAW_LINE,
    FLAW_FILE,
} FlawKind;

typedef struct {
    FlawKind kind;
    int frame;
    const GraphFunction *function; // that of the frame, if it is the workload's
    const GraphFunction *other;    // its caller; for a line, its callee. May be NULL
} Flaw;

typedef enum {
    WALK_FROM_ROOT = 1 << 0,  // the outermost frame must be one that the runtime can call
    WALK_WITH_PLACES = 1 << 1 // files and lines must fit too
} WalkOption;

// The user frames of a stack that a profiler of this design can be held to.
typedef struct {
    const GraphView *view;
    const Stack *stack;
    int first, leaf;
    int outermost, innermost; // of those that are the workload's beyond doubt; -1 if none is
    bool has_root;            // no mark, and no code that is hard to unwind, lies above `first`
    bool in_kernel;
} GraphWalk;

GraphWalk graph_walk_of(const GraphView *view, const Stack *stack);

static inline const Sighting *graph_walk_sighting(const GraphWalk *walk, int index)
{
    return graph_view_sighting(walk->view, walk->stack->frames[index]);
}

// The first flaw from the root that no reading avoids. `options` are WalkOption.
Flaw graph_walk_flaw(const GraphWalk *walk, unsigned options);
