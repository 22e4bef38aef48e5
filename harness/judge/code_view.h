// A profile's frames seen through the workload's machine code: which function each one is, and how
// far a profiler of this design can be held to the frames above it.
#pragma once

#include "harness/judge/aspect.h"
#include "harness/model/code.h"

// Every profiler's limits on depth and on its copy of the stack allow this many small frames.
enum {
    PLAIN_DEPTH = 24
};

typedef struct {
    const Round *round;
    const Code *code;
    bool has_tables;       // the profiler claims unwind-tables
    GHashTable *functions; // from a Frame to its CodeFunction, or to NULL
} CodeView;

// NULL if the workload's code is not at hand, which the inspection is then told.
CodeView *code_view_new(const Round *round, Inspection *inspection);
void code_view_free(CodeView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CodeView, code_view_free)

// NULL unless the frame names a function of the workload whose code was read.
const CodeFunction *code_view_function(const CodeView *view, const Frame *frame);

// One stack's user frames, as a walk from the leaf meets them.
typedef struct {
    const CodeView *view;
    const Stack *stack;
    int leaf;        // the index of the innermost user frame; -1 if there is none
    int innermost;   // that of the real frame that holds it, which differs if the leaf is inlined
    bool in_kernel;  // the sample was taken below it
    bool is_strange; // it is of another's program
} Walk;

Walk walk_of(const CodeView *view, const Stack *stack);

static inline const CodeFunction *walk_function(const Walk *walk, int index)
{
    return walk->is_strange ? NULL : code_view_function(walk->view, walk->stack->frames[index]);
}

// What a correct profiler can make of the step from a frame to its caller.
typedef enum {
    STEP_EXACT,
    STEP_MAY_SKIP,  // it may land on the caller's caller, as from a frame that is half built
    STEP_MAY_STRAY, // anything may follow, or nothing
} Step;

Step walk_step(const Walk *walk, int index);

// Whether this frame may be a signal's handler, with the interrupted code straight above it.
bool walk_may_be_handler(const Walk *walk, int index);

// Whether the frame is in a library of the system, such as the C library, or in the vDSO.
bool frame_is_in_system_library(const Frame *frame);

// The C library's frames at the root of a thread, from the outermost.
typedef enum {
    START_NONE,
    START_PROCESS, // _start
    START_LIBRARY, // __libc_start_main
    START_CALL_MAIN,
    START_CLONE,
    START_THREAD,
} StartFrame;

StartFrame frame_start_kind(const Frame *frame);
