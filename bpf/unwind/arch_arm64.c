#include "bpf/unwind/arch.h"

#include <string.h>

enum {
    FP = 29,
    LR = 30,
    SP = 31,
    PC = 32,
    INSTRUCTION_SIZE = 4,
    PLT_HEADER_SIZE = 32,
};

static uint32_t instruction(const CodeWindow *code, int index)
{
    uint32_t word;
    memcpy(&word, code_at(code) + index * INSTRUCTION_SIZE, sizeof word);
    return word;
}

static bool follows_call(const CodeWindow *code, int64_t *distance)
{
    uint32_t call = instruction(code, -1);
    *distance = 0;
    if ((call & 0xfc000000) == 0x94000000) { // bl
        int64_t words = (int32_t)(call << 6) >> 6;
        *distance = (words - 1) * INSTRUCTION_SIZE;
        return true;
    }
    return (call & 0xfefff000) == 0xd63f0000; // blr, and its authenticating forms
}

static size_t frame_setup_length(const CodeWindow *code)
{
    for (int i = 0; i < CODE_WINDOW_REACH / INSTRUCTION_SIZE; i++)
        if ((instruction(code, i) & 0xffc003ff) == 0x910003fd) // add x29, sp, #N
            return (i + 1) * INSTRUCTION_SIZE;
    return 0;
}

static bool signal_rule(const CodeWindow *code, Rule *rule)
{
    enum {
        REGISTERS_OFFSET = 128 + 176 + 8 // siginfo, ucontext up to its mcontext, fault address
    };
    int start = instruction(code, 0) == 0xd4000001 ? -1 : 0;
    if (instruction(code, start) != 0xd2801168 ||   // mov x8, #139
        instruction(code, start + 1) != 0xd4000001) // svc #0
        return false;
    *rule = (Rule){.kind = RULE_SIGNAL, .return_register = PC, .cfa = {.base = SP}};
    for (unsigned number = 0; number <= PC; number++)
        rule_save(rule, number, BASE_CFA, REGISTERS_OFFSET + 8 * number);
    return true;
}

static bool stub_rule(const Arch *arch, const CodeWindow *code, Rule *rule)
{
    if (!code->in_plt && !(code->in_init && code->section_offset == 0))
        return false;
    unsigned pushed_words = 0;
    if (code->section_offset < PLT_HEADER_SIZE)
        for (int back = 1; back <= (int)code->section_offset / INSTRUCTION_SIZE; back++)
            if (instruction(code, -back) == 0xa9bf7bf0) // stp x16, x30, [sp, #-16]!
                pushed_words = 2;
    arch_frameless_rule(arch, pushed_words, rule);
    return true;
}

static uint64_t strip_signature(uint64_t address)
{
#ifdef __aarch64__
    // xpaclri knows how wide addresses are here, and does nothing where none are signed.
    register uint64_t link __asm__("x30") = address;
    __asm__("hint #7" : "+r"(link));
    return link;
#else
    return address & ((UINT64_C(1) << 48) - 1);
#endif
}

static const uint8_t same_order[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                     11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                     22, 23, 24, 25, 26, 27, 28, FP, LR, SP, PC};

const Arch arch_arm64 = {
    .elf_machine = EM_AARCH64,
    .word_size = 8,
    .register_count = PC + 1,
    .sp = SP,
    .fp = FP,
    .pc = PC,
    .return_register = LR,
    .pt_regs_index = same_order,
    .perf_index = same_order,
    .follows_call = follows_call,
    .frame_setup_length = frame_setup_length,
    .signal_rule = signal_rule,
    .stub_rule = stub_rule,
    .strip_signature = strip_signature,
};
