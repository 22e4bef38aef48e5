// How to get from the registers of one frame to those of its caller.
#pragma once

#include <elfutils/libdw.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    MAX_REGISTERS = 33
};

// Indexed by DWARF's register numbers.
typedef struct {
    uint64_t value[MAX_REGISTERS];
    uint64_t known; // a bit for each
} Registers;

static inline bool registers_has(const Registers *registers, uint64_t number)
{
    return number < MAX_REGISTERS && (registers->known >> number & 1);
}

static inline void registers_set(Registers *registers, unsigned number, uint64_t value)
{
    registers->value[number] = value;
    registers->known |= UINT64_C(1) << number;
}

enum {
    BASE_CFA = MAX_REGISTERS // the canonical frame address: the caller's stack pointer
};

// `base + offset`, or the result of a DWARF expression if there is one.
typedef struct {
    const Dwarf_Op *expression;
    uint32_t expression_length;
    uint32_t base; // a register, or BASE_CFA
    int64_t offset;
} Formula;

typedef struct {
    uint8_t number;
    bool in_memory; // the formula gives the value's address, not the value
    Formula formula;
} SavedRegister;

typedef enum {
    RULE_NONE,        // nothing describes this address
    RULE_UNSUPPORTED, // something does, but it makes no sense
    RULE_CALL,
    RULE_SIGNAL,    // the "caller" was interrupted, so its pc is no return address
    RULE_ROOT,      // there is no caller
    RULE_CLONE,     // just after clone: a root in the child, where register 0 is zero; else a call
    RULE_GOROUTINE, // the caller's registers are those that the thread's goroutine has saved
    // Before Go 1.21, two more functions switch stacks without a frame. The rule applies at the
    // stack pointer that they had on entry.
    RULE_SYSTEM_STACK, // the goroutine has saved that
    RULE_CGO_CALL,     // it is noted on the new stack
} RuleKind;

typedef struct {
    RuleKind kind;
    bool planted;         // this return address is the start of a trampoline: no call pushed it
    bool loses_unlisted;  // of the registers not in `saved`, only the frame pointer keeps its value
    bool drops_goroutine; // Go's scheduler: the thread no longer works for the goroutine above
    uint8_t return_register;
    uint8_t saved_count;
    Formula cfa;
    SavedRegister saved[MAX_REGISTERS]; // last, because a stored rule ends after `saved_count`
} Rule;

static inline void rule_save(Rule *rule, unsigned number, unsigned base, int64_t offset)
{
    rule->saved[rule->saved_count++] =
        (SavedRegister){number, true, {.base = base, .offset = offset}};
}
