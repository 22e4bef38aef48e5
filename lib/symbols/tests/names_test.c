#include "lib/symbols/names.h"
#include "lib/symbols/tests/fixture.h"

static void makes_names_readable(void **state)
{
    (void)state;
    static const struct {
        const char *row, *symbol, *expected;
    } ROWS[] = {
        {"C", "main", "main"},
        {"C that reads as a mangled type", "f", "f"},
        {"default version", "memcpy@@GLIBC_2.14", "memcpy"},
        {"old version", "memcpy@GLIBC_2.2.5", "memcpy"},
        {"copies", "walk.part.0.constprop.12", "walk"},
        {"cold part", "walk.isra.0.cold", "walk.cold"},
        {"numbered cold part", "walk.cold.1", "walk.cold"},
        {"C++", "_ZN5shape6Circle4drawEi", "shape::Circle::draw(int)"},
        {"C++ copy", "_ZN5shape4areaEd.constprop.0", "shape::area(double)"},
        {"C++ cold part", "_Z4walkv.cold", "walk().cold"},
        {"C++ with a version", "_Znwm@@GLIBCXX_3.4", "operator new(unsigned long)"},
        {"broken C++", "_ZN5sha", "_ZN5sha"},
        {"Rust", "_ZN4core3fmt5write17h0123456789abcdefE", "core::fmt::write"},
        {"Rust after LTO", "_ZN4core3fmt5write17h0123456789abcdefE.llvm.42", "core::fmt::write"},
        {"Rust v0", "_RNvNtCs1234_7mycrate3foo3bar", "mycrate::foo::bar"},
        {"Go", "main.init.0", "main.init.0"},
        {"Go with a module version", "a.org/b@v1.Run", "a.org/b@v1.Run"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        g_autofree char *name = name_for_people(ROWS[i].symbol);
        expect_name(ROWS[i].row, name, ROWS[i].expected);
    }
}

static void demangles_a_long_name_and_survives_a_deep_one(void **state)
{
    (void)state;
    g_autofree char *word = g_strnfill(5000, 'a'), *pointers = g_strnfill(16000, 'P');
    g_autofree char *symbol = g_strconcat("_Z5000", word, "v", NULL);
    g_autofree char *expected = g_strconcat(word, "()", NULL), *name = name_for_people(symbol);
    expect_name("long", name, expected);

    g_autofree char *deep = g_strconcat("_Z1f", pointers, "i", NULL), *kept = name_for_people(deep);
    expect_name("deep", kept, deep);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(makes_names_readable),
        cmocka_unit_test(demangles_a_long_name_and_survives_a_deep_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
