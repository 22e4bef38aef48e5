// Finds a thread's callers from its registers and a copy of its stack. It does no I/O of its own
// and trusts none of its input.
#pragma once

#include "bpf/unwind/stack_copy.h"
#include "bpf/unwind/table.h"

enum {
    UNWIND_MAX_FRAMES = 4096
};

// What lies at an executable address of the process.
typedef struct {
    UnwindTable *table; // NULL if the code is in no ELF file, as with generated code
    uint64_t address;   // in that file's terms
    void *mapping;      // the finder's own, handed back with the frame
} Code;

typedef struct {
    const Arch *arch;
    Registers registers;
    StackCopy stack;
    bool lacks_red_zone; // the copy starts at the stack pointer
} ThreadState;

typedef struct {
    // False if the address is in no executable mapping.
    bool (*find)(void *context, uint64_t address, Code *code);
    void *context;
    // For code in no file; both may be NULL. A rule need last only until the next call.
    CodeFacts (*study)(void *context, uint64_t address, bool is_return_address);
    const Rule *(*registered_rule)(void *context, uint64_t address);
} CodeFinder;

typedef struct {
    uint64_t address; // of the running instruction, or of the last byte of the call
    uint64_t sp;
    void *mapping; // NULL only for a leaf that is in none
    bool is_in_file;
} UnwoundFrame;

typedef struct {
    UnwoundFrame frames[UNWIND_MAX_FRAMES]; // the leaf first
    size_t depth;                           // at least 1
    Counter outcome;
    bool may_go_on_elsewhere; // it stopped where a frame pointer leads out of the copy
} Unwound;

void unwind(const ThreadState *thread, const CodeFinder *finder, Unwound *result);
