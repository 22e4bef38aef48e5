// What the instructions around an address say of its frame.
#include "bpf/tests/testing.h"
#include "bpf/unwind/code_facts.h"

#include <string.h>

enum {
    BASE = 0x10000
};

#define PROLOGUE "\x55\x48\x89\xe5"
#define WORK "\x48\xff\xcf\x75\xfb"
#define CODE(before, after) before after, sizeof(before) - 1, sizeof(before after) - 1

static bool read_text(void *text, uint64_t address, uint8_t *bytes, size_t size)
{
    memcpy(bytes, (const char *)text + (address - BASE), size);
    return true;
}

static void finds_prologues_and_edges(void **state)
{
    (void)state;
    static const struct {
        const char *name, *text;
        size_t offset, size;
        bool keeps_frame;
        FrameEdge edge;
    } rows[] = {
        {"in the body", CODE(PROLOGUE, WORK "\x5d\xc3"), true, EDGE_NONE},
        {"HotSpot's spelling", CODE("\x55\x48\x8b\xec", WORK), true, EDGE_NONE},
        {"work between push and move", CODE("\x55\x31\xc0\x48\x89\xe5", WORK), true, EDGE_NONE},
        {"stored, then set", CODE("\x48\x81\xec\x18\0\0\0\x48\x89\x6c\x24\x10\x48\x8b\xec", WORK),
         true, EDGE_NONE},
        {"only saved", CODE(PROLOGUE "\xc3\x55\x48\x83\xec\x10", WORK), false, EDGE_NONE},
        {"a pointer to a buffer", CODE("\x55\x53\x48\x89\xe5", WORK), false, EDGE_NONE},
        {"after padding", CODE(PROLOGUE "\xc3\xcc\xcc\xcc\xcc", WORK), false, EDGE_NONE},
        {"at the push", CODE("", PROLOGUE), false, EDGE_OUTSIDE},
        {"after the push", CODE("\x55", "\x48\x89\xe5"), false, EDGE_PUSHED},
        {"before the push", CODE("", WORK PROLOGUE), false, EDGE_NEAR},
        {"after the pop", CODE(PROLOGUE "\x5d", WORK "\xc3"), true, EDGE_NEAR},
        {"before a jump back", CODE(PROLOGUE, WORK "\x58\x49\x8b\xe5\xff\xe0"), true, EDGE_NEAR},
        {"at a jump back", CODE(PROLOGUE, "\x58\x49\x8b\xe5\xff\xe0"), true, EDGE_LEAVING},
        {"a return barrier", CODE(PROLOGUE, "\x49\x8b\xa7\x40\x05\0\0"), true, EDGE_BARRIER},
        {"at the return", CODE(PROLOGUE "\x5d", "\xc3"), true, EDGE_OUTSIDE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        CodeSource source = {read_text, (void *)rows[i].text, BASE, BASE + rows[i].size, false};
        CodeFacts facts = code_facts_find(&arch_x86_64, &source, BASE + rows[i].offset);
        assert_row(&rows[i], facts.is_known && facts.keeps_frame == rows[i].keeps_frame);
        assert_row(&rows[i], facts.edge == rows[i].edge);
    }
}

static void sees_room_being_made(void **state)
{
    (void)state;
    static const struct {
        const char *name, *text;
        size_t offset, size;
        bool makes_no_room;
    } rows[] = {
        {"plain work", CODE(WORK "\x48\x83\xc2\x04", WORK), true},
        {"a copy of the stack pointer", CODE("\x48\x89\xe0", WORK), true},
        {"only later", CODE(WORK, "\x48\x83\xec\x10"), true},
        {"sub", CODE("\x48\x83\xec\x10", WORK), false},
        {"and", CODE("\x48\x83\xe4\xe0", WORK), false},
        {"sub of a register", CODE("\x4c\x29\xc4", WORK), false},
        {"lea", CODE("\x48\x8d\x64\x24\xf0", WORK), false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        CodeSource source = {read_text, (void *)rows[i].text, BASE, BASE + rows[i].size, true};
        CodeFacts facts = code_facts_find(&arch_x86_64, &source, BASE + rows[i].offset);
        assert_row(&rows[i], facts.makes_no_room == rows[i].makes_no_room);
    }
}

static void measures_a_trampoline_at_each_instruction(void **state)
{
    (void)state;
#define LOWER "\x48\x83\xec\x18"
#define CALL "\xff\xd1"
#define RAISE "\x48\x83\xc4\x18"
    static const struct {
        const char *name, *text;
        size_t offset, size;
        int pushed_words; // or -1 if the code does not tell
    } rows[] = {
        {"at the entry", CODE("", LOWER CALL RAISE "\xc3"), 0},
        {"at a landing pad", CODE("", "\xf3\x0f\x1e\xfa" LOWER CALL RAISE "\xc3"), 0},
        {"at the call", CODE(LOWER, CALL RAISE "\xc3"), 3},
        {"after the call", CODE(LOWER CALL, RAISE "\xc3"), 3},
        {"a register is still to be popped", CODE(LOWER CALL, RAISE "\x5d\xc3"), -1},
        {"other work follows", CODE(LOWER, CALL WORK RAISE "\xc3"), -1},
        {"it adds a negative number", CODE("", "\x48\x83\xc4\x80\xc3"), -1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        CodeSource source = {read_text, (void *)rows[i].text, BASE, BASE + rows[i].size, false};
        CodeFacts facts = code_facts_find(&arch_x86_64, &source, BASE + rows[i].offset);
        assert_row(&rows[i],
                   (facts.returns_plainly ? (int)facts.pushed_words : -1) == rows[i].pushed_words);
    }
}

static void finds_a_prologue_at_any_distance(void **state)
{
    (void)state;
    static char text[8192];
    memset(text, 0x90, sizeof text);
    memcpy(text + 100, PROLOGUE, sizeof PROLOGUE);
    CodeSource source = {read_text, text, BASE, BASE + sizeof text, false};
    for (size_t offset = 104; offset < sizeof text; offset++) {
        CodeFacts facts = code_facts_find(&arch_x86_64, &source, BASE + offset);
        assert_true(facts.keeps_frame && facts.reach == offset - 100);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(finds_prologues_and_edges),
                                       cmocka_unit_test(sees_room_being_made),
                                       cmocka_unit_test(measures_a_trampoline_at_each_instruction),
                                       cmocka_unit_test(finds_a_prologue_at_any_distance)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
