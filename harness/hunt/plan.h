// The description of a generated program. Every field is one byte, and 0 is its plainest value, so
// a plan shrinks by setting bytes to 0.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    MOST_PATHS = 40,
    MOST_STEPS = 6,
    PRESERVED_REGISTERS = 6, // rbp, rbx and r12 to r15, in this order
    SCRATCH_REGISTERS = 8,
    ASSEMBLY_SPOTS = 40,
    STUB_INSTRUCTIONS = 5, // those of a lazily bound PLT stub, and of the table's header
};

typedef enum {
    SHAPE_PLAIN,
    SHAPE_ASSEMBLY,
    SHAPE_INLINED,
    SHAPE_RECURSIVE,
    SHAPE_DEEP,
    SHAPE_LARGE,
    SHAPE_ALLOCA,
    SHAPE_REALIGNED,
    SHAPE_REALIGNED_ALLOCA,
    SHAPE_SHRINK_WRAPPED,
    SHAPE_COLD,
    SHAPE_BRIEF_CALLS, // a leaf that calls a tiny function without end
    SHAPE_IN_STUB,     // a leaf that is held at one instruction of a PLT stub
    SHAPE_COUNT
} Shape;

// How a function calls the next.
typedef enum {
    CALL_DIRECT,
    CALL_INDIRECT,
    CALL_TAIL,
    CALL_LAST, // it never returns, and is the function's last instruction
    CALL_QSORT,
    CALL_SIGNAL,
    CALL_SIGNAL_STACK,
    CALL_TRAP, // from the handler of a fault at the assembly's `spot`
    CALL_COUNT
} Call;

// What the CFA of an assembly function is computed from.
typedef enum {
    ANCHOR_RSP,
    ANCHOR_RBP,
    ANCHOR_PRESERVED,
    ANCHOR_SCRATCH,
    ANCHOR_EXPRESSION,
    ANCHOR_STORED,
    ANCHOR_COUNT
} Anchor;

// An unusual rule for one register.
typedef enum {
    RULE_NONE,
    RULE_RBP_IN_REGISTER,
    RULE_RBP_BY_VALUE,
    RULE_RSP_BY_VALUE,
    RULE_RETURN_IN_REGISTER,
    RULE_RETURN_MOVED,
    RULE_RETURN_BY_EXPRESSION,
    RULE_COUNT
} Rule;

// How the ordinary rules are written.
typedef enum {
    ENCODING_PLAIN,
    ENCODING_SIGNED,
    ENCODING_EXTENDED,
    ENCODING_EXPRESSION,
    ENCODING_PADDED,
    ENCODING_COUNT
} Encoding;

typedef enum {
    LAYOUT_PLAIN,
    LAYOUT_EARLY_EXIT,
    LAYOUT_GAP,
    LAYOUT_WIDE_GAP,
    LAYOUT_COUNT
} Layout;

// Where the symbol of an assembly function ends. The code after that has no name.
typedef enum {
    EDGE_NONE,
    EDGE_IN_WORK,     // its last byte is the one that a profiler must look up
    EDGE_BEFORE_WORK, // so the frame has no name
    EDGE_COUNT
} Edge;

typedef struct {
    uint8_t saved;         // a bit for each preserved register that it saves and spoils
    uint8_t anchor;        // Anchor
    uint8_t base_register; // which one, for the anchors that have a choice
    uint8_t rule, encoding, layout, edge;
    uint8_t spot; // the instruction before which it spins or traps; 0 for the middle
} Assembly;

// Inlined calls beside a function's work, which take no time.
enum {
    IDLE_BEFORE = 1,
    IDLE_AFTER = 2,
};

// One function of a path.
typedef struct {
    uint8_t shape, call;
    uint8_t size; // scales the frame or a recursion, or picks the instruction of a stub
    uint8_t in_library;
    uint8_t is_static;
    uint8_t idles;
    Assembly assembly;
} Step;

// Where a path runs.
typedef enum {
    EVENT_NONE,
    EVENT_THREAD,
    EVENT_FORK,
    EVENT_EXEC,
    EVENT_LEADER_EXIT,
    EVENT_COUNT
} Event;

// A chain of calls, whose last step is the leaf. It is one true stack.
typedef struct {
    uint8_t label; // its number in the names of functions and checks, which shrinking keeps
    uint8_t event;
    uint8_t library; // the module of the steps that are `in_library`
    uint8_t length;
    Step steps[MOST_STEPS];
} Path;

typedef enum {
    SYMBOLS_WHOLE,
    SYMBOLS_STRIPPED,
    SYMBOLS_DEBUG_FILE,
    SYMBOLS_COUNT
} Symbols;

typedef enum {
    LOADING_LINKED,
    LOADING_LATE,
    LOADING_BRIEFLY,   // dlopen and dlclose around each path, so that libraries share an address
    LOADING_REWRITTEN, // the same, from one file that each library in turn is written over
    LOADING_REPLACED,  // each is renamed to one path, and stays loaded
    LOADING_OVERLAID,  // it is closed first, and a copy of other code takes its function's address
    LOADING_COUNT
} Loading;

typedef struct {
    uint8_t build; // a row of builds.txt, from 1; 0 for the default, or for a library the program's
    uint8_t symbols, loading;
} Binary;

enum {
    MODULE_PROGRAM,
    MODULE_COUNT = 3 // the others are libraries
};

typedef struct {
    Binary modules[MODULE_COUNT];
    uint8_t path_count;
    Path paths[MOST_PATHS];
} Plan;

// The module that holds step `index`. The one before the first is the program.
static inline unsigned path_module(const Path *path, int index)
{
    return index >= 0 && path->steps[index].in_library ? path->library : MODULE_PROGRAM;
}

static inline bool path_ends_at(const Path *path, int index)
{
    return index == path->length - 1;
}

// The index of the first step with this Call, or -1.
int path_find_call(const Path *path, Call call);

// Whether step `index` is reached through the pointer from dlsym.
bool plan_enters_loaded(const Plan *plan, const Path *path, int index);

// Whether a correct profiler may be too late to read the file.
static inline bool binary_is_fleeting(const Binary *binary)
{
    return binary->loading >= LOADING_BRIEFLY;
}

static inline const Binary *plan_binary_of(const Plan *plan, const Path *path, int index)
{
    return &plan->modules[path_module(path, index)];
}

// Whether step `index` runs as a copy, in anonymous memory.
static inline bool plan_overlays(const Plan *plan, const Path *path, int index)
{
    return plan_binary_of(plan, path, index)->loading == LOADING_OVERLAID;
}

bool plan_has_shape(const Plan *plan, Shape shape);
bool plan_uses_module(const Plan *plan, unsigned module);

void plan_drop_paths(Plan *plan, unsigned first, unsigned count);
void path_drop_step(Path *path, unsigned index);

// NULL if it has no such path.
const Path *plan_find_path(const Plan *plan, int label);

// How many times in a row the step is on the stack.
unsigned step_depth(const Step *step);

// Whether the C library lies between the step and the next.
bool step_calls_through_libc(const Step *step);

// "path7_b", or "path7_leaf".
typedef struct {
    char text[16];
} StepName;
StepName step_name(const Path *path, int index);

// "a" or "b".
const char *library_name(unsigned module);
