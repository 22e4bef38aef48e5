// Evaluates the formulas of unwind rules. libdw decodes DWARF expressions, but evaluates them only
// inside its own unwinder, which caches no rules and does not say why it stopped.
#pragma once

#include "bpf/unwind/rule.h"
#include "bpf/unwind/stack_copy.h"

typedef struct {
    const Registers *registers;
    const StackCopy *stack;
    unsigned word_size;
    uint64_t cfa;
} FormulaInputs;

Counter formula_evaluate(const Formula *formula, const FormulaInputs *inputs, uint64_t *result);
