#include "bpf/tests/testing.h"
#include "bpf/unwind/formula.h"

#include <dwarf.h>

enum {
    STACK = 0x1000,
    CFA = 0x2000,
    UNSUPPORTED = COUNTER_UNWIND_UNSUPPORTED_RULE,
};

#define OP(name, ...)                                                                              \
    {                                                                                              \
        .atom = DW_OP_##name, __VA_ARGS__                                                          \
    }
#define NUMBER(value) OP(consts, .number = (Dwarf_Word)(value))

// clang-format off
static const struct {
    const char *name;
    Dwarf_Op ops[10]; // up to the first that is zero
    uint64_t result;
    int failure;
    bool is_32_bit;
} rows[] = {
    {"a saved stack pointer", {OP(breg7, 8), OP(deref), OP(plus_uconst, 8)}, .result = 0x5008},
    {"a PLT entry after its push",
     {OP(breg7, 8), OP(breg16), OP(lit15), OP(and), OP(lit11), OP(ge), OP(lit3), OP(shl), OP(plus)},
     .result = STACK + 16},
    {"relative to the CFA", {OP(call_frame_cfa), NUMBER(-16), OP(plus)}, .result = CFA - 16},
    {"part of a word", {OP(bregx, 7, 9), OP(deref_size, 1)}, .result = 0x50},
    {"swap", {OP(lit1), OP(lit5), OP(swap), OP(minus)}, .result = 4},
    {"rot", {OP(lit1), OP(lit2), OP(lit3), OP(rot), OP(drop), OP(drop)}, .result = 3},
    {"over", {OP(lit7), OP(lit2), OP(over), OP(mul)}, .result = 14},
    {"signed division", {NUMBER(-9), OP(lit2), OP(div), OP(abs)}, .result = 4},
    {"a quotient that overflows", {NUMBER(INT64_MIN), NUMBER(-1), OP(div)}, .result = 1ULL << 63},
    {"a shift by too much", {OP(lit1), NUMBER(200), OP(shl)}, .result = 0},
    {"32 bits wrap", {OP(lit0), OP(lit1), OP(minus)}, .result = UINT32_MAX, .is_32_bit = true},
    {"32 bits have a sign", {NUMBER(-1), OP(lit0), OP(lt)}, .result = 1, .is_32_bit = true},
    {"a branch that is taken",
     {OP(lit9), OP(lit1, .offset = 1), OP(bra, 1, .offset = 2), OP(neg, .offset = 5),
      OP(nop, .offset = 6)},
     .result = 9},
    {"an endless loop", {OP(skip, -3)}, .failure = UNSUPPORTED},
    {"too many operands", {OP(lit1), OP(skip, -4, .offset = 1)}, .failure = UNSUPPORTED},
    {"too few operands", {OP(lit1), OP(plus)}, .failure = UNSUPPORTED},
    {"division by zero", {OP(lit1), OP(lit0), OP(mod)}, .failure = UNSUPPORTED},
    {"an unknown register", {OP(breg3)}, .failure = UNSUPPORTED},
    {"no such register", {OP(bregx, 4000)}, .failure = UNSUPPORTED},
    {"an unknown operation", {OP(lit1), OP(lit1), OP(push_object_address)}, .failure = UNSUPPORTED},
    {"memory that is no stack", {OP(lit8), OP(deref)}, .failure = COUNTER_UNWIND_STACK_UNREADABLE},
    {"a word across the copy's end", {OP(breg7, 12), OP(deref)},
     .failure = COUNTER_UNWIND_TRUNCATED},
};
// clang-format on

static void evaluates_expressions(void **state)
{
    (void)state;
    const uint64_t words[] = {0, 0x5000};
    const StackPiece piece = {STACK, sizeof words, 0};
    const StackCopy stack = {.bytes = (const uint8_t *)words,
                             .pieces = &piece,
                             .piece_count = 1,
                             .omitted = {{STACK + sizeof words, CFA}}};
    Registers registers = {0};
    registers_set(&registers, 7, STACK);
    registers_set(&registers, 16, 0x40102b);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Formula formula = {.expression = rows[i].ops};
        while (rows[i].ops[formula.expression_length].atom)
            formula.expression_length++;
        FormulaInputs inputs = {&registers, &stack, rows[i].is_32_bit ? 4 : 8, CFA};
        uint64_t result = 0;
        int failure = formula_evaluate(&formula, &inputs, &result);
        assert_row(&rows[i], failure == rows[i].failure);
        assert_row(&rows[i], failure || result == rows[i].result);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(evaluates_expressions)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
