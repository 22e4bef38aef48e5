#include "bpf/unwind/formula.h"

#include <dwarf.h>

enum {
    MAX_OPERANDS = 32,
    MAX_STEPS = 256, // an expression can loop
    BRANCH_SIZE = 3,
};

typedef struct {
    const FormulaInputs *inputs;
    uint64_t operands[MAX_OPERANDS];
    unsigned depth;
    Counter failure; // the first one
} Machine;

static uint64_t fail(Machine *machine, Counter reason)
{
    if (machine->failure == UNWIND_OK)
        machine->failure = reason;
    return 0;
}

static uint64_t to_word(const FormulaInputs *inputs, uint64_t value)
{
    return inputs->word_size == 4 ? (uint32_t)value : value;
}

static int64_t to_signed(const Machine *machine, uint64_t value)
{
    return machine->inputs->word_size == 4 ? (int32_t)value : (int64_t)value;
}

static void push(Machine *machine, uint64_t value)
{
    if (machine->depth == MAX_OPERANDS)
        fail(machine, COUNTER_UNWIND_UNSUPPORTED_RULE);
    else
        machine->operands[machine->depth++] = to_word(machine->inputs, value);
}

static uint64_t peek(Machine *machine, uint64_t from_top)
{
    return from_top < machine->depth ? machine->operands[machine->depth - 1 - from_top]
                                     : fail(machine, COUNTER_UNWIND_UNSUPPORTED_RULE);
}

static uint64_t pop(Machine *machine)
{
    uint64_t value = peek(machine, 0);
    machine->depth -= machine->depth > 0;
    return value;
}

static uint64_t read_register(Machine *machine, uint64_t number)
{
    const Registers *registers = machine->inputs->registers;
    return registers_has(registers, number) ? registers->value[number]
                                            : fail(machine, COUNTER_UNWIND_UNSUPPORTED_RULE);
}

static void dereference(Machine *machine, uint64_t size)
{
    uint64_t address = pop(machine), value = 0;
    fail(machine, size <= sizeof value
                      ? stack_copy_read(machine->inputs->stack, address, size, &value)
                      : COUNTER_UNWIND_UNSUPPORTED_RULE);
    push(machine, value);
}

// Moves the top operand down below the next `count`.
static void sink(Machine *machine, unsigned count)
{
    peek(machine, count);
    if (machine->failure != UNWIND_OK)
        return;
    uint64_t *slot = &machine->operands[machine->depth - 1], top = *slot;
    for (; count > 0; count--, slot--)
        slot[0] = slot[-1];
    *slot = top;
}

static uint64_t apply_binary(Machine *machine, unsigned operation)
{
    uint64_t b = pop(machine), a = pop(machine);
    int64_t signed_a = to_signed(machine, a), signed_b = to_signed(machine, b);
    // clang-format off
    switch (operation) {
    case DW_OP_plus:  return a + b;
    case DW_OP_minus: return a - b;
    case DW_OP_mul:   return a * b;
    case DW_OP_and:   return a & b;
    case DW_OP_or:    return a | b;
    case DW_OP_xor:   return a ^ b;
    case DW_OP_shl:   return b < 64 ? a << b : 0;
    case DW_OP_shr:   return b < 64 ? a >> b : 0;
    case DW_OP_shra:  return signed_a >> (b < 64 ? b : 63);
    case DW_OP_eq:    return a == b;
    case DW_OP_ne:    return a != b;
    case DW_OP_lt:    return signed_a < signed_b;
    case DW_OP_le:    return signed_a <= signed_b;
    case DW_OP_gt:    return signed_a > signed_b;
    case DW_OP_ge:    return signed_a >= signed_b;
    default:          break;
    }
    // clang-format on
    if (operation == DW_OP_mod && b != 0)
        return a % b;
    if (operation == DW_OP_div && signed_b != 0)
        return signed_b == -1 ? -a : (uint64_t)(signed_a / signed_b);
    return fail(machine, COUNTER_UNWIND_UNSUPPORTED_RULE);
}

static void execute(Machine *machine, const Dwarf_Op *op)
{
    uint64_t top;
    switch (op->atom) {
    case DW_OP_lit0 ... DW_OP_lit31:
        return push(machine, op->atom - DW_OP_lit0);
    case DW_OP_const1u ... DW_OP_consts:
        return push(machine, op->number);
    case DW_OP_breg0 ... DW_OP_breg31:
        return push(machine, read_register(machine, op->atom - DW_OP_breg0) + op->number);
    case DW_OP_bregx:
        return push(machine, read_register(machine, op->number) + op->number2);
    case DW_OP_call_frame_cfa:
        return push(machine, machine->inputs->cfa);
    case DW_OP_plus_uconst:
        return push(machine, pop(machine) + op->number);
    case DW_OP_neg:
        return push(machine, -pop(machine));
    case DW_OP_not:
        return push(machine, ~pop(machine));
    case DW_OP_abs:
        top = pop(machine);
        return push(machine, to_signed(machine, top) < 0 ? -top : top);
    case DW_OP_deref:
        return dereference(machine, machine->inputs->word_size);
    case DW_OP_deref_size:
        return dereference(machine, op->number);
    case DW_OP_dup:
        return push(machine, peek(machine, 0));
    case DW_OP_over:
        return push(machine, peek(machine, 1));
    case DW_OP_pick:
        return push(machine, peek(machine, op->number));
    case DW_OP_swap:
        return sink(machine, 1);
    case DW_OP_rot:
        return sink(machine, 2);
    case DW_OP_drop:
        pop(machine);
        return;
    case DW_OP_nop:
        return;
    default:
        return push(machine, apply_binary(machine, op->atom));
    }
}

// The index of the operation that a branch leads to; the length if that is the end.
static size_t branch_target(const Formula *formula, const Dwarf_Op *branch)
{
    uint64_t offset = branch->offset + BRANCH_SIZE + (int16_t)branch->number;
    size_t index = 0;
    while (index < formula->expression_length && formula->expression[index].offset != offset)
        index++;
    return index;
}

static Counter run_expression(const Formula *formula, const FormulaInputs *inputs, uint64_t *result)
{
    Machine machine = {.inputs = inputs, .failure = UNWIND_OK};
    size_t next = 0;
    for (int steps = 0; next < formula->expression_length && machine.failure == UNWIND_OK;) {
        const Dwarf_Op *op = &formula->expression[next++];
        if (++steps > MAX_STEPS)
            return COUNTER_UNWIND_UNSUPPORTED_RULE;
        if (op->atom != DW_OP_skip && op->atom != DW_OP_bra)
            execute(&machine, op);
        else if (op->atom == DW_OP_skip || pop(&machine) != 0)
            next = branch_target(formula, op);
    }
    *result = pop(&machine);
    return machine.failure;
}

Counter formula_evaluate(const Formula *formula, const FormulaInputs *inputs, uint64_t *result)
{
    if (formula->expression)
        return run_expression(formula, inputs, result);
    bool from_cfa = formula->base == BASE_CFA;
    if (!from_cfa && !registers_has(inputs->registers, formula->base))
        return COUNTER_UNWIND_UNSUPPORTED_RULE;
    uint64_t base = from_cfa ? inputs->cfa : inputs->registers->value[formula->base];
    *result = to_word(inputs, base + formula->offset);
    return UNWIND_OK;
}
