// What a workload's own machine code allows a stack to hold: who calls whom, from which lines, and
// where time can be spent. Profiles name their frames, so functions are known by name. Those that
// share one (clones, cold parts, inlined copies, twins in several files) are one function here,
// which can do all that any of them does.
#pragma once

#include "harness/model/code_file.h"
#include "harness/model/graph.h"
#include "harness/model/spelling.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    CODE_OPAQUE = 1 << 0,       // the name also stands for code that was not read
    CODE_REAL = 1 << 1,         // it has a frame of its own; else it is only ever inlined
    CODE_POINTED_TO = 1 << 2,   // its address is taken
    CODE_GLOBAL = 1 << 3,       // code that was not read may call it by name
    CODE_IMPORTED = 1 << 4,     // a file calls it through the PLT
    CODE_LINGERS = 1 << 5,      // it can be the leaf for more than a moment
    CODE_CALLED_OFTEN = 1 << 6, // so samples land in its prologue and epilogue too
    CODE_NO_FRAME_POINTER = 1 << 7,
    CODE_IRREGULAR = 1 << 8,   // assembly, without indexed CFI, or it touches its frame record
    CODE_LARGE_FRAME = 1 << 9, // a profiler's copy of the stack may end in it
    CODE_BRIEF = 1 << 10,      // it is called often and has no loop, so it is mostly those two
    CODE_STARTED = 1 << 11,    // its language's runtime calls it, and nothing else does
    CODE_ENTERED_FROM_ELSEWHERE = CODE_POINTED_TO | CODE_GLOBAL | CODE_IMPORTED | CODE_STARTED,
} CodeTrait;

typedef struct {
    const char *file; // a base name from code_string(); NULL if unknown
    uint32_t line;    // 0 if unknown
} CodePlace;

typedef enum {
    LINK_CALL,     // to a function of the workload
    LINK_INLINE,   // to a function that is inlined here
    LINK_OUTSIDE,  // through the PLT, or to code that was not read
    LINK_INDIRECT, // through a pointer
    LINK_LEAF,     // no call: an instruction that runs for a moment
    LINK_LOOP,     // no call: an instruction where time can be spent
} CodeLinkKind;

typedef struct CodeFunction CodeFunction;

// What can follow a function's frame in a stack, and the place that the frame then has.
typedef struct {
    CodeLinkKind kind;
    bool is_jump;           // a tail call
    const CodeFunction *to; // for LINK_CALL and LINK_INLINE
    CodePlace place;
} CodeLink;

struct CodeFunction {
    const char *name;
    unsigned traits;  // CodeTrait
    GPtrArray *links; // of CodeLink; also those of what is inlined into it
    bool is_rust;     // its name is then its whole path
};

typedef struct CodeTables CodeTables;

typedef struct {
    // The frames above main, the entry point among them. 0 if the C library cannot be unwound.
    unsigned fewest_start_up_frames;
    bool handles_signals;
    bool is_rust;        // the program is; set it before the first function is defined
    bool is_unread;      // its language is not disassembled, so it has no functions here
    Graph *graph;        // what such a workload's build says in their place; may be NULL
    Spellings spellings; // of the graph's names
    GPtrArray *files;    // of CodeFile: the program, if it is one, and then its parts
    CodeTables *tables;
} Code;

Code *code_new(void);
void code_free(Code *code);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Code, code_free)

// ---- Building

const char *code_string(Code *code, const char *text);

// The function of this name, which is made if it is new.
CodeFunction *code_define(Code *code, const char *name);

// Gives a function a further name. If another has that name, both become opaque.
void code_alias(Code *code, CodeFunction *function, const char *name);

void code_link(Code *code, CodeFunction *from, CodeLink link);

// Follows the tail calls. Call it once, after the last link.
void code_finish(Code *code);

// ---- Asking

// The function that a profiler means by this name, with or without a clone's suffix, parameters
// or a Rust hash. NULL if there is none.
CodeFunction *code_find(const Code *code, const char *name);

// Of CodeFunction.
const GPtrArray *code_functions(const Code *code);

// Whether a frame of `callee` can come next, by this link.
bool code_link_leads_to(const CodeLink *link, const CodeFunction *callee);

bool code_can_call(const CodeFunction *caller, const CodeFunction *callee);

// Whether any frame at all can come after its own.
bool code_calls_anything(const CodeFunction *function);
