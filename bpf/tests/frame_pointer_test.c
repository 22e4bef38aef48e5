// Walks through generated code, which has frame pointers at best.
#include "bpf/tests/testing.h"
#include "bpf/unwind/unwind.h"

enum {
    CODE = 0x4000,
    CODE_END = 0x5000,
    SP = 0x8000,
};

static bool find_code(void *context, uint64_t address, Code *code)
{
    *code = (Code){.mapping = context};
    return address >= CODE && address < CODE_END;
}

static void follows_only_a_sound_chain(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        uint64_t fp, stack[6];
        size_t depth;
    } rows[] = {
        {"two records", SP + 8, {7, SP + 32, CODE + 9, 7, 0, CODE + 17}, 3},
        {"a frameless leaf", SP + 8, {CODE + 5, 0, CODE + 9}, 1},
        {"a return address in no code", SP, {SP + 16, 7}, 1},
        {"a record that points at itself", SP, {SP, CODE + 9}, 2},
        {"misaligned", SP + 1, {0, (CODE + 9) << 8}, 1},
        {"below the stack", SP - 16, {0}, 1},
        {"beyond the copy", SP + 4096, {0}, 1},
    };
    static Unwound unwound;
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        StackPiece piece = {SP, sizeof rows[i].stack, 0};
        ThreadState thread = {
            .arch = &arch_x86_64,
            .stack = {.bytes = (const uint8_t *)rows[i].stack, .pieces = &piece, .piece_count = 1},
        };
        registers_set(&thread.registers, arch_x86_64.pc, CODE);
        registers_set(&thread.registers, arch_x86_64.sp, SP);
        registers_set(&thread.registers, arch_x86_64.fp, rows[i].fp);
        unwind(&thread, &(CodeFinder){.find = find_code, .context = &thread}, &unwound);
        assert_row(&rows[i], unwound.depth == rows[i].depth);
        assert_row(&rows[i], unwound.outcome == COUNTER_UNWIND_NO_INFO);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(follows_only_a_sound_chain)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
