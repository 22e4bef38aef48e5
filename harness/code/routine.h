// One function symbol of a file, with its instructions.
#pragma once

#include "harness/model/code.h"

typedef enum {
    FLOW_ON,     // to the next instruction
    FLOW_BRANCH, // there, or to the target
    FLOW_JUMP,
    FLOW_CALL,
    FLOW_STOP, // a return or a trap
} Flow;

typedef struct Routine Routine;

typedef struct {
    uint64_t address;
    uint64_t target; // 0 if it is in a register or in memory
    Routine *callee; // the workload's routine that holds the target, if any
    Flow flow;
    bool is_slow; // it takes long by itself, as a system call or a string instruction does
    bool in_loop; // it can run far more often than its routine is called
} Instruction;

struct Routine {
    const char *name;
    uint64_t start, end;
    CodeFunction *function; // NULL if it is not the workload's
    GArray *instructions;   // of Instruction, by address
    bool in_library;        // part of the workload library
    bool realigns;          // it aligns the stack pointer
    unsigned heat;          // see heat.c
};

static inline Instruction *routine_instruction(const Routine *routine, guint index)
{
    return &g_array_index(routine->instructions, Instruction, index);
}

// Whether this instruction goes to another function, or may do so. A cold part is no other.
static inline bool routine_is_left_by(const Routine *routine, const Instruction *instruction)
{
    if (instruction->flow == FLOW_ON || instruction->flow == FLOW_STOP)
        return false;
    return instruction->flow == FLOW_CALL || !instruction->callee ||
           instruction->callee->function != routine->function;
}
