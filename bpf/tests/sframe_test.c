#include "bpf/tests/testing.h"
#include "bpf/unwind/sframe.h"

enum {
    SECTION = 0x2000,
    FUNCTION = 0x1000,
    FLAGS_BYTE = 3,
    START_BYTE = 28,
    TYPE_BYTE_IN_3 = 47,
};

// Version 2, which newer assemblers write. test_record_stacks.py tries this machine's.
// clang-format off
static const uint8_t table[] = {
    0xe2, 0xde, 2, 1, 3, 0, 0xf8, 0, 1, 0, 0, 0, 4, 0, 0, 0, 16, 0, 0, 0, 0, 0, 0, 0, 20, 0, 0, 0,
    0x00, 0xf0, 0xff, 0xff, 0x40, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0,
    0x00, 0x03, 8,                      // sp + 8
    0x04, 0x25, 0x10, 0x10, 0xf0, 0xff, // sp + 4112, and the frame pointer at -16
    0x10, 0x04, 16, 0xf0,               // fp + 16
    0x30, 0x01,                         // no caller
};
// The same in version 3.
static const uint8_t table_3[] = {
    0xe2, 0xde, 3, 5, 3, 0, 0xf8, 0, 1, 0, 0, 0, 4, 0, 0, 0, 21, 0, 0, 0, 0, 0, 0, 0, 16, 0, 0, 0,
    0xe4, 0xef, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x40, 0, 0, 0, 0, 0, 0, 0,
    4, 0, 0, 0, 0,
    0x00, 0x03, 8,
    0x04, 0x25, 0x10, 0x10, 0xf0, 0xff,
    0x10, 0x04, 16, 0xf0,
    0x30, 0x01,
};
// clang-format on

static void expect_rows(const uint8_t *bytes, size_t size)
{
    static const struct {
        const char *name;
        int offset;
        RuleKind kind;
        bool is_by_fp;
        int cfa_offset, saved_count;
    } rows[] = {
        {"before", -1, RULE_NONE, false, 0, 0},      {"first byte", 0, RULE_CALL, false, 8, 1},
        {"wide", 0xf, RULE_CALL, false, 4112, 2},    {"by fp", 0x10, RULE_CALL, true, 16, 2},
        {"last byte", 0x3f, RULE_ROOT, false, 0, 1}, {"after", 0x40, RULE_NONE, false, 0, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Rule rule = {0};
        sframe_rule(&(SFrameSection){bytes, size, SECTION}, &arch_x86_64, FUNCTION + rows[i].offset,
                    &rule);
        assert_row(&rows[i], rule.kind == rows[i].kind && rule.saved_count == rows[i].saved_count);
        assert_row(&rows[i], (rule.cfa.base == arch_x86_64.fp) == rows[i].is_by_fp);
        assert_row(&rows[i], rule.cfa.offset == rows[i].cfa_offset);
        assert_row(&rows[i], rule.saved_count < 2 || rule.saved[1].formula.offset == -16);
    }
}

static void finds_the_row_of_an_address(void **state)
{
    (void)state;
    expect_rows(table, sizeof table);
    expect_rows(table_3, sizeof table_3);
}

static void flexible_rows_are_not_taken_for_plain_ones(void **state)
{
    (void)state;
    g_autofree uint8_t *bytes = g_memdup2(table_3, sizeof table_3);
    bytes[TYPE_BYTE_IN_3] = 1;
    Rule rule;
    assert_false(sframe_rule(&(SFrameSection){bytes, sizeof table_3, SECTION}, &arch_x86_64,
                             FUNCTION, &rule));
}

static void a_start_may_count_from_its_own_place(void **state)
{
    (void)state;
    g_autofree uint8_t *bytes = g_memdup2(table, sizeof table);
    bytes[FLAGS_BYTE] |= 4;
    const SFrameSection section = {bytes, sizeof table, SECTION};
    Rule rule;
    assert_false(sframe_rule(&section, &arch_x86_64, FUNCTION + START_BYTE - 1, &rule));
    assert_true(sframe_rule(&section, &arch_x86_64, FUNCTION + START_BYTE, &rule));
}

// The sanitized build sees any read beyond the copy.
static void a_damaged_table_is_read_no_further_than_it_goes(void **state)
{
    (void)state;
    Rule rule;
    for (size_t i = 0; i < sizeof table; i++) {
        g_autofree uint8_t *cut = g_memdup2(table, i), *changed = g_memdup2(table, sizeof table);
        assert_false(
            sframe_rule(&(SFrameSection){cut, i, SECTION}, &arch_x86_64, FUNCTION + 0x3f, &rule));
        changed[i] ^= 0xff;
        if (sframe_rule(&(SFrameSection){changed, sizeof table, SECTION}, &arch_x86_64,
                        FUNCTION + 0x3f, &rule))
            assert_in_range(rule.saved_count, 0, 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_row_of_an_address),
        cmocka_unit_test(flexible_rows_are_not_taken_for_plain_ones),
        cmocka_unit_test(a_start_may_count_from_its_own_place),
        cmocka_unit_test(a_damaged_table_is_read_no_further_than_it_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
