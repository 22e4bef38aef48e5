// One function in the spellings of several tools.
#include "harness/model/sequence.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static void a_word_matches_each_spelling_of_its_function(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *word, *name;
        bool matches;
    } rows[] = {
        {"ns::f", "ns::f(int, char const*) const", true},
        {"ns::f(int, long)", "ns::f", true},
        {"ns::f(int, long)", "ns::f(int,long)", true},
        {"ns::f(int)", "ns::f(double)", false},
        {"ns::f", "ns::fg(int)", false},
        {"f", "ns::f(int)", false},
        {"f<int>", "void f<int>(std::pair<int, long>)", true},
        {"f<int>", "void f<long>(int)", false},
        {"f<int>", "void f<int>", true},
        {"f<int>", "std::pair<int, long> f<int>", true},
        {"f<int>", "void f<long>", false},
        {"<A as B>::f<int>", "<A as B>::f<int>", true},
        {"*(int)", "main", false},
        {"A::operator()", "A::operator()(int) const", true},
        {"A::operator", "A::operator()", false},
        {"operator new", "operator new(unsigned long)", true},
        {"(anonymous namespace)::f", "(anonymous namespace)::f(void (*)(int))", true},
        {"main", "main::{lambda(int)#1}::operator()(int)", false},
        {"app::run", "app::run::h5f3a9c0d71e2b846", true},
        {"app::run::h5f3a9c0d71e2b846", "app::run", true},
        {"app::run", "app::run::handle", false},
        {"app::run", "app[5f3a9c0d71e2b846]::run", true},
        {"spin", "spin (app/main.py:2)", true},
        {"spin", "py::spin:/app/main.py", true},
        {"spin", "py::spin", false},
        {"spin", "JS:*spin /app/my main.js:3:14", true},
        {"spin", "JS:*'spin /app/my main.js:3:14", true},
        {"spin", "LazyCompile:~spin node:fs:3", true},
        {"spin", "JS::spin", false},
        {"com.app.Main.spin", "com/app/Main.spin", true},
        {"com/app/Main.spin", "void com.app.Main.spin(long[], java.lang.String)", true},
        {"com.app.Main.spin", "com/app/Main.spin(J)Ljava/lang/String;", true},
        {"com.app.Main.spin", "Lcom/app/Main;::spin", true},
        {"Main.spin", "void Main.spinner(long)", false},
        {"main.(*T).run", "main.(*T).run", true},
        {"main.", "main.(*T).run", false},
        {"f", "f.cold", false},
        // A word need not start with a letter, or have one. Only * and ? are special in it.
        {"?pin", "py::spin:/app/main.py", true},
        {"*n.s?in", "Lcom/app/Main;::spin", true},
        {"??", "ab(int)", true},
        {"[ab]::f", "[ab]::f(int)", true},
        {"[ab]::f", "a::f(int)", false},
        {"\\App\\run", "\\App\\run (app.php:2)", true},
        {"appns::run", "app[5f3a9c0d71e2b846]ns::run", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Sequence) sequence = sequence_new((const char *[]){rows[i].word, NULL}, NULL);
        if (element_matches(sequence->elements, &(Frame){.function = rows[i].name}) !=
            rows[i].matches)
            fail_msg("'%s' against '%s'", rows[i].word, rows[i].name);
    }
}

static bool matches(Spellings spellings, const char *word, const char *name)
{
    g_autoptr(Sequence) sequence = sequence_new((const char *[]){word, NULL}, NULL);
    element_set_spellings(sequence->elements, spellings);
    return element_matches(sequence->elements, &(Frame){.function = name});
}

static void a_runtime_has_only_its_own_spellings(void **state G_GNUC_UNUSED)
{
    // In the order of the rules' names.
    static const char *const names[] = {"void f<int>", "f::h5f3a9c0d71e2b846", "LA;::f",
                                        "JS:*f a.js:3", "py::f:a.py"};
    static const char *const words[] = {"f<int>", "f", "A.f", "f", "f"};
    for (size_t rule = 0; spelling_rule_names[rule]; rule++)
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
            assert_int_equal(matches((Spellings){~(1U << rule), NULL}, words[i], names[i]),
                             i == rule);

    g_autoptr(GRegex) pattern = g_regex_new("^(?:block in )?\\w+#(\\w+)$", 0, 0, NULL);
    assert_true(matches((Spellings){0, pattern}, "run", "block in Job#run"));
    assert_true(matches((Spellings){0, pattern}, "ns::f", "ns::f(int)"));
    assert_false(matches((Spellings){0, pattern}, "Job", "block in Job#run"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_word_matches_each_spelling_of_its_function),
        cmocka_unit_test(a_runtime_has_only_its_own_spellings)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
