// Reads fixtures/program.c, as it is built for each processor.
#include "harness/code/read.h"

#include <setjmp.h>

#include <cmocka.h>

static Code *read_fixture(const char *processor)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(self);
    g_autofree char *path = g_strconcat(folder, "/program.", processor, NULL);
    g_autoptr(GError) error = NULL;
    Code *code = code_read((const char *[]){path, NULL}, &error);
    if (!code)
        fail_msg("%s", error->message);
    return code;
}

static void calls_are_found(void **processor)
{
    static const struct {
        const char *caller, *callee;
        bool is_possible;
    } rows[] = {
        {"main", "waiter", true},         {"waiter", "spinner", true},
        {"main", "spinner", true}, // by jumper's tail call
        {"main", "tiny", false},          {"spinner", "spinner", false},
        {"holder", "inlined", true},      {"main", "inlined", false},
        {"dispatcher", "callback", true}, {"dispatcher", "tiny", false},
        {"waiter", "callback", false},
    };
    g_autoptr(Code) code = read_fixture(*processor);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        if (code_can_call(code_find(code, rows[i].caller), code_find(code, rows[i].callee)) !=
            rows[i].is_possible)
            fail_msg("%s and %s", rows[i].caller, rows[i].callee);
    assert_false(code_calls_anything(code_find(code, "spinner")));
    assert_null(code_find(code, "in_a_library"));
}

static void traits_are_found(void **processor)
{
    static const struct {
        const char *function;
        unsigned has, lacks;
    } rows[] = {
        {"spinner", CODE_REAL | CODE_LINGERS,
         CODE_OPAQUE | CODE_BRIEF | CODE_IRREGULAR | CODE_NO_FRAME_POINTER | CODE_LARGE_FRAME},
        {"waiter", CODE_REAL, CODE_LINGERS | CODE_ENTERED_FROM_ELSEWHERE},
        {"tiny", CODE_LINGERS | CODE_CALLED_OFTEN | CODE_BRIEF, 0},
        {"inlined", CODE_LINGERS, CODE_REAL},
        {"callback", CODE_POINTED_TO, CODE_GLOBAL},
        {"large", CODE_LARGE_FRAME, 0},
        {"main", CODE_GLOBAL, 0},
    };
    g_autoptr(Code) code = read_fixture(*processor);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        unsigned traits = code_find(code, rows[i].function)->traits;
        if ((traits & (rows[i].has | rows[i].lacks)) != rows[i].has)
            fail_msg("%s has the traits %#x", rows[i].function, traits);
    }
}

static bool has_link(const CodeFunction *function, CodeLinkKind kind, uint32_t line)
{
    for (guint i = 0; i < function->links->len; i++) {
        const CodeLink *link = function->links->pdata[i];
        if (link->kind == kind && link->place.line == line)
            return g_str_equal(link->place.file, "program.c");
    }
    return false;
}

// The fixture sets these lines with #line.
static void places_are_found(void **processor)
{
    g_autoptr(Code) code = read_fixture(*processor);
    assert_true(has_link(code_find(code, "spinner"), LINK_LOOP, 1000));
    assert_true(has_link(code_find(code, "waiter"), LINK_CALL, 2000));
    assert_false(has_link(code_find(code, "waiter"), LINK_CALL, 2001));
    assert_true(has_link(code_find(code, "holder"), LINK_INLINE, 3000));
}

#define TESTS_FOR(processor)                                                                       \
    cmocka_unit_test_prestate(calls_are_found, processor),                                         \
        cmocka_unit_test_prestate(traits_are_found, processor),                                    \
        cmocka_unit_test_prestate(places_are_found, processor)

int main(void)
{
    const struct CMUnitTest tests[] = {TESTS_FOR("x86_64"), TESTS_FOR("i386"),
                                       TESTS_FOR("aarch64")};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
