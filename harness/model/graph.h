// What the source of a workload in another language allows a stack to hold. Unlike machine code, a
// source leaves open where many calls lead, and several of its functions may have one name.
// docs/writing-a-case.md describes the file that it is read from.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    GRAPH_ESCAPES = 1 << 0,      // any code can call it that makes a call which is left open
    GRAPH_ROOT = 1 << 1,         // the runtime calls it, once
    GRAPH_INTERRUPTS = 1 << 2,   // it can run below any frame, as a finalizer does
    GRAPH_LIBRARY = 1 << 3,      // it is the workload library's
    GRAPH_COMMON = 1 << 4,       // other code is likely to have its name too
    GRAPH_ANONYMOUS = 1 << 5,    // profilers make up a name for it
    GRAPH_INLINABLE = 1 << 6,    // so its frame may be missing
    GRAPH_ONLY_INLINED = 1 << 7, // it has no code of its own
    GRAPH_FRAMELESS = 1 << 8,    // as a leaf it may leave the frame pointer alone
    GRAPH_GENERATED = 1 << 9,    // it also runs in a form that the source does not show
    GRAPH_OPTIONAL = 1 << 10,    // a profiler may leave its frame out, if it always does
    // These follow from the sites.
    GRAPH_CALLED_OFTEN = 1 << 11,
    GRAPH_LINGERS = 1 << 12, // it can be the leaf for more than a moment
    GRAPH_REACHES_OUT = 1 << 13,
} GraphTrait;

typedef enum {
    SITE_CALLS,   // the functions with that key, and nothing else
    SITE_REACHES, // those, or any that escapes, perhaps through code that is not the workload's
    SITE_WORKS,   // no call, but time can be spent here
    SITE_LOOPS,   // the same, and the calls on these lines are made often
} GraphSiteKind;

typedef struct {
    uint32_t first, last; // both 0 if unknown
} LineRange;

typedef struct {
    GraphSiteKind kind;
    LineRange lines;
    const char *key; // from graph_string(); may be NULL
} GraphSite;

typedef struct {
    const char *key;   // what sites call it; several functions may share one
    const char *group; // a further key; may be NULL
    const char *name;  // for messages
    const char *file;  // a base name
    LineRange lines;
    unsigned traits; // GraphTrait
    GArray *sites;   // of GraphSite
} GraphFunction;

// The names that are none of the workload's functions.
typedef enum {
    NAMES_OF_GLUE,      // the runtime's, which may lie between any two frames
    NAMES_OF_STAND_INS, // they may hide a function of the workload, or lead to any
    NAMES_OF_ANONYMOUS,
    NAMES_OF_WORKLOAD, // only the workload can have one, so one that it lacks is invented
    FILES_OF_STAND_INS,
    NAME_CLASS_COUNT
} NameClass;

typedef struct {
    bool is_compiled;    // its frames lie on the machine's stack, and are half built at times
    bool is_open;        // it makes code at run time, so any strange frame may be its own
    bool has_hooks;      // strange code may run below any frame
    bool has_lazy_lines; // the runtime may know only a function's first line
    bool is_doubted;     // see graph_doubt()
    GRegex *classes[NAME_CLASS_COUNT]; // each may be NULL
    GPtrArray *functions;              // of GraphFunction
    GraphFunction *outside;            // stands for all code above the workload's
    GHashTable *by_key, *by_name;      // to a GPtrArray of GraphFunction
    GStringChunk *strings;
} Graph;

Graph *graph_new(void);
void graph_free(Graph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_free)

// ---- Building

const char *graph_string(Graph *graph, const char *text);

// `names` are those that profilers give it, of which there is at least one.
GraphFunction *graph_define(Graph *graph, GraphFunction function, const char *const *names);

// Gives traits to the functions whose key or name matches. Call it after the last is defined.
void graph_mark(Graph *graph, const char *glob, unsigned traits);

// Gives the functions with this key a further one, for a call through a variable.
void graph_group(Graph *graph, const char *key, const char *group);

// Works out the traits that follow from the sites. Call it once, last.
void graph_finish(Graph *graph);

// For a profile that may be of an older build: lines and the library's frames are then not judged.
void graph_doubt(Graph *graph);

// ---- Asking

// Of GraphFunction; NULL if there is none.
const GPtrArray *graph_find(const Graph *graph, const char *name);

bool graph_name_is(const Graph *graph, NameClass class, const char *name);

bool graph_site_leads_to(const Graph *graph, const GraphFunction *caller, const GraphSite *site,
                         const GraphFunction *callee);

// Whether any of its sites does.
bool graph_can_call(const Graph *graph, const GraphFunction *caller, const GraphFunction *callee);

// Whether one of its sites calls that and nothing else.
bool graph_calls_directly(const GraphFunction *caller, const GraphFunction *callee);

static inline const GraphSite *graph_site(const GraphFunction *function, guint index)
{
    return &g_array_index(function->sites, GraphSite, index);
}

static inline bool line_range_has(LineRange range, uint32_t line)
{
    return range.last == 0 || (line >= range.first && line <= range.last);
}
