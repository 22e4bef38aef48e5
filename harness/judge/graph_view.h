// A profile's frames seen through the workload's graph: what each of them may be.
#pragma once

#include "harness/judge/round.h"
#include "harness/model/graph.h"

typedef enum {
    ROLE_OWN,      // one of its `functions`
    ROLE_STRANGE,  // code that is not the workload's
    ROLE_GLUE,     // the runtime's, which may lie between any two frames
    ROLE_STAND_IN, // it may be any function, or lead to any
    ROLE_INVENTED, // only the workload could have it, and does not
} Role;

typedef struct {
    Role role;            // what it is if it is none of its functions
    GPtrArray *functions; // of GraphFunction: those of the workload that it may be
    char *name;           // without parameters and place; NULL if it has none
    char *file;           // from the frame or from its name; may be NULL
    uint32_t named_line;  // a line of its function, if its name has one
    bool is_misfiled;     // its file is not that of its functions
    bool is_native;       // it is in a library or in the runtime's own program
    bool may_be_made;     // at run time, for all that its name says
    bool may_be_native, is_trampoline;
} Sighting;

typedef struct {
    const Graph *graph;
    bool has_tables;        // the profiler claims unwind-tables
    bool marks_inlined;     // it does for some frame of the workload
    bool gives_first_lines; // in place of the current ones
    GHashTable *shown;      // a set of the functions that some frame may be
    GHashTable *sightings;  // from a Frame
    GHashTable *hidden[2];  // see graph_view_hidden()
} GraphView;

GraphView *graph_view_new(const Round *round);
void graph_view_free(GraphView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GraphView, graph_view_free)

// For a frame of the round's stacks.
const Sighting *graph_view_sighting(const GraphView *view, const Frame *frame);

// Of GraphFunction: this one, and all that a frame of it may hide because they are inlined there.
// With `and_skipped`, also those of one further call.
const GPtrArray *graph_view_hidden(const GraphView *view, const GraphFunction *function,
                                   bool and_skipped);

bool sighting_is_in_file(const Sighting *sighting, const GraphFunction *function);
