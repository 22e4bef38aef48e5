// What each step of unwinding works on: a thread's registers and stack, and its process's code.
#pragma once

#include "bpf/unwind/stack_copy.h"
#include "bpf/unwind/table.h"

// What lies at an executable address of the process.
typedef struct {
    UnwindTable *table; // NULL if the code is in no ELF file, as with generated code
    uint64_t address;   // in that file's terms
    void *mapping;      // the finder's own, handed back with the frame
} Code;

// The goroutine that a thread of Go works for; all 0 if that is not known.
typedef struct {
    AddressRange stack;
    uint64_t sp, pc, link; // what it saved when the thread left for the system stack; else 0
} Goroutine;

typedef struct {
    const Arch *arch;
    Registers registers;
    StackCopy stack;
    Goroutine goroutine;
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
