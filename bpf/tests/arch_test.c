#include "bpf/tests/testing.h"
#include "bpf/unwind/arch.h"

#include <string.h>

// Bytes in hex, with "|" at the address.
static CodeWindow window(const char *text)
{
    CodeWindow code = {0};
    code.section_offset = (strchr(text, '|') - text) / 2;
    uint8_t *next = code.bytes + CODE_WINDOW_REACH - code.section_offset;
    for (; *text; text += *text == '|' ? 1 : 2)
        if (*text != '|')
            *next++ = g_ascii_xdigit_value(text[0]) << 4 | g_ascii_xdigit_value(text[1]);
    return code;
}

static void recognises_calls(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        const Arch *arch;
        const char *code;
        bool is_call;
        int64_t distance;
    } rows[] = {
        {"direct", &arch_x86_64, "e8f0ffffff|", true, -16},
        {"through a register", &arch_x86_64, "41ffd4|", true, 0},
        {"through the GOT", &arch_x86_64, "ff1510200000|", true, 0},
        {"through a table", &arch_x86_64, "ff14c510204000|", true, 0},
        {"through the stack", &arch_x86_64, "ff542408|", true, 0},
        {"a jump", &arch_x86_64, "ffe0|", false, 0},
        {"padding", &arch_x86_64, "c30f1f440000|", false, 0},
        {"bl", &arch_arm64, "fdffff97|", true, -16},
        {"blr", &arch_arm64, "20003fd6|", true, 0},
        {"blraa", &arch_arm64, "22083fd7|", true, 0},
        {"br", &arch_arm64, "20001fd6|", false, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        CodeWindow code = window(rows[i].code);
        int64_t distance;
        assert_row(&rows[i], rows[i].arch->follows_call(&code, &distance) == rows[i].is_call);
        assert_row(&rows[i], distance == rows[i].distance);
    }
}

static void makes_rules_for_stubs(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        const Arch *arch;
        const char *section, *code;
        RuleKind kind;
        int cfa_offset;
    } rows[] = {
        {"PLT entry", &arch_x86_64, "plt", "|ff25102000006801000000e9", RULE_CALL, 8},
        {"after its push", &arch_x86_64, "plt", "ff25102000006801000000|e9", RULE_CALL, 16},
        {"PLT header", &arch_x86_64, "plt", "|ff3510200000ff25", RULE_CALL, 16},
        {"after the header's push", &arch_i386, "plt", "ffb304000000|ffa3", RULE_CALL, 12},
        {"start of _init", &arch_x86_64, "init", "f30f1efa|4883ec08", RULE_CALL, 8},
        {"inside _init", &arch_x86_64, "init", "4883ec08|488b05", RULE_CALL, 16},
        {"end of _fini", &arch_x86_64, "init", "4883ec084883c408|c3", RULE_CALL, 8},
        {"an unusual _init", &arch_x86_64, "init", "5053|488b05", RULE_NONE, 0},
        {"clone3", &arch_x86_64, "text", "b8b30100000f05|4885c07c037402c3", RULE_CLONE, 8},
        {"another system call", &arch_x86_64, "text", "b8270000000f05|4885c0", RULE_NONE, 0},
        {"get_pc_thunk", &arch_i386, "text", "|8b1c24c3", RULE_CALL, 4},
        {"its return", &arch_i386, "text", "8b1c24|c3", RULE_CALL, 4},
        {"another load from the stack", &arch_i386, "text", "|8b1c2459c3", RULE_NONE, 0},
        {"arm64 PLT entry", &arch_arm64, "plt", "100000b0|110240f9", RULE_CALL, 0},
        {"arm64 PLT header", &arch_arm64, "plt", "f07bbfa9|100000b0", RULE_CALL, 16},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        CodeWindow code = window(rows[i].code);
        code.in_plt = strcmp(rows[i].section, "plt") == 0;
        code.in_init = strcmp(rows[i].section, "init") == 0;
        Rule rule = {0};
        rows[i].arch->stub_rule(rows[i].arch, &code, &rule);
        assert_row(&rows[i], rule.kind == rows[i].kind && rule.cfa.offset == rows[i].cfa_offset);
    }
}

static void follows_a_retpoline_of_either_width(void **state)
{
    (void)state;
#define TRAP "e807000000f3900faee8ebf9"
    static const struct {
        const char *name;
        const Arch *arch;
        const char *code;
        int cfa_offset; // or 0 if this is no retpoline
    } rows[] = {
        {"at its call", &arch_i386, "|" TRAP "890424c3", 4},
        {"before it overwrites", &arch_i386, TRAP "|890424c3", 8},
        {"after that", &arch_i386, TRAP "890424|c3", 8},
        {"in the next function", &arch_i386, TRAP "890424c3|55", 0},
        {"before it drops", &arch_i386, TRAP "|8d642404c3", 8},
        {"after that", &arch_i386, TRAP "8d642404|c3", 4},
        {"64 bits, overwritten", &arch_x86_64, TRAP "4c891c24|c3", 16},
        {"64 bits, dropped", &arch_x86_64, TRAP "488d642408|c3", 8},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        CodeWindow code = window(rows[i].code);
        Rule rule;
        unsigned offset;
        bool is_found = rows[i].arch->retpoline_rule(rows[i].arch, &code, &offset, &rule);
        assert_row(&rows[i], (is_found ? rule.cfa.offset : 0) == rows[i].cfa_offset);
    }
}

static void finds_the_interrupted_pc_in_a_signal_frame(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        const Arch *arch;
        const char *code;
        int pc_offset;
    } rows[] = {
        {"x86-64", &arch_x86_64, "|48c7c00f0000000f05", 168},
        {"arm64", &arch_arm64, "|681180d2010000d4", 568},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        CodeWindow code = window(rows[i].code), other = window("|90");
        Rule rule;
        assert_row(&rows[i], !rows[i].arch->signal_rule(&other, &rule));
        assert_row(&rows[i], rows[i].arch->signal_rule(&code, &rule));
        const SavedRegister *last = &rule.saved[rule.saved_count - 1];
        assert_row(&rows[i], last->number == rule.return_register);
        assert_row(&rows[i], last->formula.offset == rows[i].pc_offset);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recognises_calls),
        cmocka_unit_test(makes_rules_for_stubs),
        cmocka_unit_test(follows_a_retpoline_of_either_width),
        cmocka_unit_test(finds_the_interrupted_pc_in_a_signal_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
