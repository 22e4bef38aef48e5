// Folded stacks, and through them what the names of frames mean in every format.
#include "harness/formats/tests/reading.h"

static void lines(void **state G_GNUC_UNUSED)
{
    static const ReadingRow rows[] = {
        {"stacks repeat", "a;b 1\na;b 2.5\n", "folded n | 0/0 -: a;b 3.5"},
        {"spaces in names", "f(int, char) const;g 2 7\n", "* -: f(int, char) const;g 2 7"},
        {"a colon is no event", "LazyCompile: f;cycles: g 3\n", "* -: LazyCompile: f;cycles: g 3"},
        {"tab and trailing space", "a;b\t4 \n", "* -: a;b 4"},
        {"no frames", "a 1\n 2\n", "folded n | 0/0 -: a 1 | 0/0 -:  2"},
        {"comments", "# cpus : 4\n#1;a 2\n", "folded n | 0/0 -: #1;a 2"},
        {"a count of zero", "a 0\nb 1\n", "folded n | 0/0 -: b 1"},
        {"only marks tell of marks", "a;b_[k] 1\n", "folded nk | 0/0 -: a;b!k 1"},
        {"nothing", "", "folded nmptck"},
        {"no count", "a;b 1\na;b\n", "error: in:2: expected a folded stack*"},
        {"cut short", "a;b 1\na;", "error: in:2: the file seems cut short*"},
        {"negative", "a;b -1\n", "error: in:1: a count of -1 samples*"},
        {"huge", "a;b 1e999\n", "error: in:1: a count of inf samples*"},
    };
    check_rows(rows, G_N_ELEMENTS(rows));
}

static void threads(void **state G_GNUC_UNUSED)
{
    static const ReadingRow rows[] = {
        {"async-profiler", "[a b tid=42];f 1\n[tid=43];f 2\n",
         "folded ntc | 0/42 a b: f 1 | 0/43 -: f 2"},
        {"only a thread", "[a tid=42] 1\n", "folded ntc | 0/42 a:  1"},
        {"no thread", "[atid=42];f 1\n", "folded n | 0/0 -: *;f 1"},
        {"bcc", "app;__libc_start_call_main;main 1\nworker 1;f 2\n",
         "folded nc | 0/0 app: __libc_start_call_main;main 1 | 0/0 worker 1: f 2"},
        {"bcc with a stripped libc", "app;[unknown];main 1\n", "folded nc | 0/0 app: -;main 1"},
        {"a false root", "junk;_start;main 1\n_start;main 1\n",
         "folded n | 0/0 -: junk;_start;main 1 | *"},
        {"a root with no name", "0x1234;_start;main 1\n", "folded n | 0/0 -: -;_start;main 1"},
        {"nothing shows it", "app;f 1\n", "folded n | 0/0 -: app;f 1"},
    };
    check_rows(rows, G_N_ELEMENTS(rows));
    check_reading("as asked", bytes_of("app;f 1\n"), &(ReadOptions){.format = "folded-threads"},
                  "folded-threads nc | 0/0 app: f 1");
}

static void names(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *written, *meant;
    } rows[] = {
        {"f+0x1f", "f"},
        {"f+0x1f/0x40_[k]", "f!k"},
        {"f_[j]", "f"},
        {"f_[i]", "f!i"},
        {"memcpy@@GLIBC_2.14+0x3", "memcpy"},
        {"memcpy@GLIBC_2.2.5", "memcpy"},
        {"memcpy@plt", "memcpy@plt"},
        {"memcpy@GLIBC_2.2.5@plt", "memcpy@plt"},
        {"main<0000000000401136>", "main"},
        {"array<16>", "array<16>"},
        {"operator+", "operator+"},
        {"operator-(a, b)+0x4", "operator-(a, b)"},
        {"work (app.py:8)", "work"},
        {"<module> (<frozen os>:0)", "<module>"},
        {"work (app.py)", "work"},
        {"memcpy (libc.so.6)", "memcpy@libc.so.6"},
        {"0x7f00aa (python3)", "-@python3"},
        {"0x7f00aa (?)", "-"},
        {"operator() (int)", "operator() (int)"},
        {"f(void (*)(a::b))", "f(void (*)(a::b))"},
        {"UNKNOWN", "-"},
        {"UNREPORTED", "-"},
        {"Symbolization error <no such file>", "-"},
        {"error/unwinder: Truncated", "error/unwinder: Truncated!e"},
        {"error/generic: no mapping", "error/generic: no mapping!e"},
        {"[incomplete]", "[incomplete]!e"},
        {"[unknown mapping]", "[unknown mapping]!e"},
        {"[unwind failure]", "[unwind failure]!e"},
        {"decade", "decade"},
        {"fun_fact", "fun_fact"},
        {"fun_11d0", "-"},
        {"[unknown]", "-"},
        {"0x7f00aa", "-"},
        {"00007f00aabbccdd", "-"},
        {"libc.so.6+0x1f", "-@libc.so.6"},
        {"my-app+0x1f", "-@my-app"},
        {"[vdso]+0x1f", "-@[vdso]"},
        {"libxul.so[+745758]", "-@libxul.so"},
        {"[libc.so.6]", "-@libc.so.6"},
        {"[[kernel.kallsyms]]", "-@[kernel.kallsyms]!k"},
        {"0xffffffff81000000", "-!k"},
        {"0xffffffffff600400", "-"},
        {"0xffffffffffffffff", "-!e"},
        {"[unwind-error:no_info]", "[unwind-error:no_info]!e"},
        {"<truncated>", "<truncated>!e"},
        {"(200 frames elided)", "(200 frames elided)!e"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *text = g_strdup_printf("root;%s 1\n", rows[i].written);
        g_autofree char *expected = g_strdup_printf("folded * -: root;%s 1", rows[i].meant);
        check_reading(rows[i].written, bytes_of(text), NULL, expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines),
        cmocka_unit_test(threads),
        cmocka_unit_test(names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
