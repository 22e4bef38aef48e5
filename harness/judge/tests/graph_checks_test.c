#include "harness/code/graph_file.h"
#include "harness/judge/tests/fixtures.h"

#include <string.h>

// The rows leave out what is 0.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

#define ALL_CARRIED (CARRIES_NAMES | CARRIES_MODULES | CARRIES_PIDS | CARRIES_KERNEL_MARKS)
#define TOP "<module>;chain_top;"
#define PLACED_TOP "<module>%a.py:40;chain_top%a.py:11;"
#define GO_TOP "runtime.main;main.main;flametest.pace;main.top;"

static const char sound[] = "sound", uncounted[] = "uncounted";

// Here and below, | stands for a tab.
static const char script[] = "glue|_?Py.*\n"
                             "function|<module>|a.py|1|50|root optional common|<module>\n"
                             "calls|40|40|chain_top\n"
                             "reaches|41|42|run\n"
                             "function|chain_top|a.py|10|13||chain_top\n"
                             "calls|11|12|chain_middle\n"
                             "function|chain_middle|a.py|15|17||chain_middle\n"
                             "calls|16|16|chain_leaf\n"
                             "function|chain_leaf|a.py|20|24||chain_leaf\n"
                             "loops|22|23\n"
                             "function|never_called|a.py|26|27||never_called\n"
                             "function|run|a.py|30|31|common|Job.run|run\n"
                             "calls|31|31|chain_leaf\n"
                             "function|call_back|a.py|33|34||call_back\n"
                             "calls|34|34|go_down\n"
                             "function|go_down|a.py|35|36||go_down\n"
                             "calls|36|36|go_down\n"
                             "function|__del__|a.py|37|38|interrupts common|__del__\n"
                             "function|made_again|a.py|44|45||made_again\n"
                             "mark|escapes|call_*\n"
                             "mark|generated|made_again\n";

static const char compiled[] = "compiled\n"
                               "glue|runtime\\..*\n"
                               "stand-ins|Interpreter\n"
                               "anonymous|main\\..*\\.func\\d+\n"
                               "own|main\\.[^.]*\n"
                               "function|main|a.go|1|9|root|main.main\n"
                               "calls|5|5|pace\n"
                               "function|pace|lib.go|1|9|library|flametest.pace\n"
                               "calls|5|5|@work\n"
                               "reaches|6|6\n"
                               "group|@work|top|#1\n"
                               "function|#1|a.go|6|6|anonymous|the closure\n"
                               "calls|6|6|spin\n"
                               "mark|generated|\n"
                               "function|top|a.go|10|19||main.top\n"
                               "calls|11|11|helper\n"
                               "calls|12|12|often\n"
                               "calls|13|13|middle\n"
                               "function|helper|b.go|20|29|inlinable only-inlined|main.helper\n"
                               "calls|21|21|spin\n"
                               "function|middle|a.go|30|39||main.middle\n"
                               "calls|31|31|bare\n"
                               "function|often|a.go|40|49||main.often\n"
                               "loops|41|43\n"
                               "calls|42|42|tiny\n"
                               "function|tiny|a.go|50|59||main.tiny\n"
                               "function|bare|a.go|60|69|frameless|main.bare\n"
                               "loops|61|62\n"
                               "function|spin|a.go|70|79||main.spin\n"
                               "loops|71|72\n";

typedef struct {
    const char *name, *stack;
    const char *verdict; // one of the two above, or a part of the note on a fault
    unsigned lacks;
} Row;

static Graph *parse(const char *text, GError **error)
{
    g_autofree char *tabbed = g_strdelimit(g_strdup(text), "|", '\t');
    return graph_file_parse(tabbed, "x.calls", error);
}

static CaseResult *judge_with_truth(const char *graph, const char *lines, JudgeSettings settings,
                                    Truth *truth)
{
    g_autoptr(Code) code = code_new();
    code->is_unread = true;
    assert_non_null(code->graph = parse(graph, NULL));
    g_autoptr(Expectation) expectation = fixture_expectation("{name: any, never: [absent]}");
    g_autoptr(Profile) profile = fixture_profile(lines, ALL_CARRIED);
    settings.sampling = sampling_at_hz(997);
    g_autoptr(Judge) judge = judge_new("a/b", expectation, &settings);
    Evidence evidence = {.profile = profile, .code = code, .truth = truth};
    assert_true(judge_add_round(judge, &evidence, NULL));
    return judge_result(judge);
}

static CaseResult *judge_lines(const char *graph, const char *lines, JudgeSettings settings)
{
    return judge_with_truth(graph, lines, settings, NULL);
}

static void try_rows(const char *graph, const char *aspect, const Row *rows, size_t count)
{
    for (const Row *row = rows; row < rows + count; row++) {
        g_autofree char *lines = g_strconcat(row->stack, " 1000", NULL);
        g_autoptr(CaseResult) result =
            judge_lines(graph, lines, (JudgeSettings){.lacks = row->lacks});
        const CheckResult *check = fixture_check(result, aspect);
        const char *verdict = check->result == RESULT_FAIL
                                  ? ((const NearStack *)check->near_stacks->pdata[0])->note
                              : check->result == RESULT_PASS ? sound
                                                             : uncounted;
        if (!strstr(verdict, row->verdict))
            fail_msg("%s: %s", row->name, verdict);
    }
}

static void calls_of_a_script_are_judged(void **state G_GNUC_UNUSED)
{
    static const Row rows[] = {
        {"whole", TOP "chain_middle;chain_leaf", sound},
        {"the interpreter between", TOP "_PyEval_Vector;chain_middle;chain_leaf;long_add", sound},
        {"a library's frame between", TOP "hook@/lib/agent.so;chain_middle;chain_leaf", sound},
        {"a frame with no name", TOP "_;chain_leaf", sound},
        {"names of a perf map", "py::chain_top:/a.py;py::chain_middle:/a.py;py::chain_leaf:/a.py",
         sound},
        {"those beside the frames", TOP "py::chain_middle:/a.py;chain_middle;chain_leaf", sound},
        {"a qualified name", "<module>;Job.run;chain_leaf", sound},
        {"a bare name, and another's like it", "<module>;run;thread;run;chain_leaf", sound},
        {"called back", "<module>;sorted;call_back;go_down;go_down", sound},
        {"a finalizer", TOP "chain_middle;chain_leaf;__del__", sound},
        {"code that is made again", "<module>;made_again;chain_leaf", sound},
        {"only strangers", "run_path;load", uncounted},
        {"a name that exists nowhere", TOP "nowhere;chain_middle;chain_leaf", "invented"},
        {"the same among native frames", TOP "PyEval;nowhere;chain_middle;chain_leaf", "invented"},
        {"the same as the leaf", TOP "chain_middle;chain_leaf;nowhere", "invented"},
        {"the same in the workload's file", PLACED_TOP "nowhere%a.py:3", "no such function"},
        {"never called", "<module>;never_called", "never_called"},
        {"doubled", TOP "chain_middle;chain_middle;chain_leaf", "doubled"},
        {"dropped", TOP "chain_leaf", "such as chain_middle"},
        {"swapped", TOP "chain_leaf;chain_middle", "does not call"},
        {"no leaf", TOP "chain_middle", "only for a moment"},
        {"a wrong file in a perf map",
         "py::chain_top:/a.py;py::chain_middle:/b.py;py::chain_leaf:/a.py", "is in a.py"},
    };
    try_rows(script, "profile/call-chain", rows, G_N_ELEMENTS(rows));
}

static void strange_frames_pass_where_code_is_made(void **state G_GNUC_UNUSED)
{
    static const Row rows[] = {
        {"a copy under another name", "<module>;tenant;chain_leaf", sound},
        {"doubled all the same", TOP "chain_middle;chain_middle;chain_leaf", "doubled"},
        {"a common name in the library's file", "<module>;tenant;spin%lib.py:2;chain_leaf",
         "does not call"},
        {"it is not the function around it", "<module>;tenant;spin%lib.py:2;call_back;go_down",
         "does not call"},
        {"the same in another file", "<module>;tenant;spin%made.py:2;chain_leaf", sound},
    };
    g_autofree char *open = g_strconcat(
        script, "function|spin|lib.py|2|3|library common|spin\nloops|2|2\nopen\n",
        "anonymous|.*\nfunction|#1|lib.py|1|9|library anonymous escapes|all\nreaches|1|9\n", NULL);
    try_rows(open, "profile/call-chain", rows, G_N_ELEMENTS(rows));
}

static void roots_of_a_script_are_judged(void **state G_GNUC_UNUSED)
{
    static const Row rows[] = {
        {"whole", "label;" TOP "chain_middle;chain_leaf", sound},
        {"a thread", "bootstrap;call_back;go_down", sound},
        {"never the top level", "chain_top;chain_middle;chain_leaf", sound},
        {"now and then not", TOP "chain_middle;chain_leaf 1000\nchain_top;chain_middle;chain_leaf",
         "callers of chain_top"},
        {"cut", "chain_middle;chain_leaf", "callers of chain_middle"},
        {"cut below the interpreter", "_@/bin/python;PyEval;chain_middle;chain_leaf", "callers of"},
        {"cut, and marked", "!;chain_middle;chain_leaf", uncounted},
        {"cut at a limit",
         "go_down;go_down;go_down;go_down;go_down;go_down;go_down;go_down;go_down;go_down;go_down;"
         "go_down;go_down;go_down;go_down;go_down;go_down;go_down;go_down;go_down;go_down;go_down;"
         "go_down;go_down;go_down",
         uncounted},
        {"frame pointers end in a library", "f@/lib/libc.so.6;chain_middle;chain_leaf", uncounted,
         ABILITY_UNWIND_TABLES},
    };
    try_rows(script, "profile/entry-point", rows, G_N_ELEMENTS(rows));
}

static void places_in_a_script_are_judged(void **state G_GNUC_UNUSED)
{
    static const Row rows[] = {
        {"right", PLACED_TOP "chain_middle%a.py:16;chain_leaf%/app/a.py:23", sound},
        {"a call of two lines", "<module>%a.py:40;chain_top%a.py:12;chain_middle%a.py:16;PyEval",
         sound},
        {"always the first line", "chain_top%a.py:10;chain_middle%a.py:15;chain_leaf%a.py:20",
         sound},
        {"once the first line", PLACED_TOP "chain_middle%a.py:15;chain_leaf%a.py:23",
         "calls chain_leaf at a.py:16"},
        {"a leaf outside its loop", PLACED_TOP "chain_middle%a.py:16;chain_leaf%a.py:24",
         "spends no time"},
        {"a leaf outside its function", PLACED_TOP "chain_middle%a.py:16;chain_leaf%a.py:25",
         "has no code"},
        {"a wrong file", PLACED_TOP "chain_middle%b.py:16;chain_leaf%a.py:23", "is in a.py"},
        {"two in a wrong file", "<module>%a.py:41;call_back%b.py:34;go_down%b.py:36", "is in a.py"},
        {"another's function of that name",
         "<module>%a.py:41;chain_top%other.py:7;call_back%a.py:34", sound},
        {"a wrong chain", PLACED_TOP "chain_leaf%a.py:1", uncounted},
    };
    try_rows(script, "profile/source-lines", rows, G_N_ELEMENTS(rows));
    g_autofree char *lazy = g_strconcat(script, "lazy-lines\n", NULL);
    Row first_line = {"lazy", PLACED_TOP "chain_middle%a.py:15;chain_leaf%a.py:23", sound};
    try_rows(lazy, "profile/source-lines", &first_line, 1);
}

static void compiled_calls_are_judged(void **state G_GNUC_UNUSED)
{
    static const Row rows[] = {
        {"inlining, marked", GO_TOP "main.helper+i;main.spin", sound},
        {"inlining, not marked", GO_TOP "main.helper;main.spin", sound},
        {"inlining, left out", GO_TOP "main.spin", sound},
        {"left out now and then", GO_TOP "main.helper+i;main.spin 1000\n" GO_TOP "main.spin",
         "such as main.helper"},
        {"in a location of its own",
         GO_TOP "main.helper+i;main.spin 1000\n" GO_TOP "main.helper;main.spin", "is inlined"},
        {"type arguments", GO_TOP "main.helper[go.shape.int];main.spin[...]", sound},
        {"a closure", "main.main;flametest.pace;main.main.func1;main.spin", sound},
        {"a closure's callee", "main.main;flametest.pace;main.main.func1;main.bare", "main.bare"},
        {"an interpreted frame", GO_TOP "Interpreter;main.bare", sound},
        {"a half-built frame", GO_TOP "main.tiny", sound},
        {"a leaf that is seldom called", GO_TOP "main.bare", "such as main.middle"},
        {"a leaf with no frame", GO_TOP "main.bare", sound, ABILITY_UNWIND_TABLES},
        {"the runtime below any frame", GO_TOP "main.middle;runtime.morestack", sound},
        {"a stranger before the work", "main.main;flametest.pace;nowhere;main.top;main.spin",
         "invented"},
        {"not through the library", "main.main;main.top;main.helper;main.spin", "does not call"},
        {"a name that the package lacks", "main.main;flametest.pace;main.other",
         "no such function"},
    };
    try_rows(compiled, "profile/call-chain", rows, G_N_ELEMENTS(rows));
    static const Row places[] = {
        {"the place of the call", "flametest.pace;main.top%a.go:11;main.spin%a.go:71", sound},
        {"that of the inlined one", "flametest.pace;main.top%b.go:21;main.spin%a.go:71", sound},
        {"another call's", "flametest.pace;main.top%a.go:13;main.spin%a.go:71", "line 13"},
    };
    try_rows(compiled, "profile/source-lines", places, G_N_ELEMENTS(places));
}

static void what_the_control_gave_is_owed(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *aspect, *with, *without;
    } rows[] = {
        {"profile/source-lines", PLACED_TOP "chain_middle%a.py:16;chain_leaf%a.py:22 100",
         PLACED_TOP "chain_middle;chain_leaf%a.py:22 100"},
        {"profile/thread-ids", TOP "chain_middle;chain_leaf 100 100 worker",
         TOP "chain_middle;chain_leaf 100 100 :100"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        JudgeSettings owing = {.owed = (const char *[]){rows[i].aspect, NULL}};
        g_autoptr(CaseResult) given = judge_lines(script, rows[i].with, owing);
        g_autoptr(CaseResult) excused = judge_lines(script, rows[i].without, (JudgeSettings){0});
        g_autoptr(CaseResult) owed = judge_lines(script, rows[i].without, owing);
        assert_true(fixture_check(given, rows[i].aspect)->has_given);
        assert_int_not_equal(fixture_check(given, rows[i].aspect)->result, RESULT_FAIL);
        assert_false(fixture_check(excused, rows[i].aspect)->has_given);
        assert_int_not_equal(fixture_check(excused, rows[i].aspect)->result, RESULT_FAIL);
        assert_int_equal(fixture_check(owed, rows[i].aspect)->result, RESULT_FAIL);
        assert_non_null(strstr(fixture_check(owed, rows[i].aspect)->rule, "in the control"));
    }
}

static void names_are_owed_in_the_main_process(void **state G_GNUC_UNUSED)
{
    static const char aspect[] = "profile/call-chain";
    static const struct {
        const char *lines;
        bool is_owed, has_given;
        Result result;
    } rows[] = {
        {GO_TOP "main.spin 1000 100", true, true, RESULT_PASS},
        {GO_TOP "main.spin+n 1000 100", false, false, RESULT_PASS},
        {GO_TOP "main.spin+n 1000 100", true, false, RESULT_FAIL},
        {GO_TOP "main.spin+n 1000 200", true, false, RESULT_PASS},
    };
    g_autoptr(Truth) truth = fixture_truth("ok", "'phases': []");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        JudgeSettings settings = {.owed = (const char *[]){rows[i].is_owed ? aspect : NULL, NULL}};
        g_autoptr(CaseResult) result = judge_with_truth(compiled, rows[i].lines, settings, truth);
        const CheckResult *check = fixture_check(result, aspect);
        assert_int_equal(check->result, rows[i].result);
        assert_int_equal(check->has_given, rows[i].has_given);
        assert_int_equal(strstr(check->message, "lack a name") != NULL,
                         rows[i].result == RESULT_FAIL);
    }
}

static void a_bad_file_is_refused_with_its_line(void **state G_GNUC_UNUSED)
{
    static const char *const rows[][2] = {
        {"\ncals|1|2|f", "x.calls:2: unknown row 'cals'"},
        {"calls|1|2|f", "x.calls:1: this row must follow"},
        {"function|f|a.py|1|2", "needs 6 fields"},
        {"function|f|a.py|3|2||f", "not a first and a last line"},
        {"function|f|a.py|1|2|rot|f", "unknown trait 'rot'"},
        {"glue|(", "x.calls:1: "},
        {"own|a\nown|b", "x.calls:2: this row is given twice"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(parse(rows[i][0], &error));
        if (!strstr(error->message, rows[i][1]))
            fail_msg("%s: %s", rows[i][0], error->message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_of_a_script_are_judged),
        cmocka_unit_test(strange_frames_pass_where_code_is_made),
        cmocka_unit_test(roots_of_a_script_are_judged),
        cmocka_unit_test(places_in_a_script_are_judged),
        cmocka_unit_test(compiled_calls_are_judged),
        cmocka_unit_test(what_the_control_gave_is_owed),
        cmocka_unit_test(names_are_owed_in_the_main_process),
        cmocka_unit_test(a_bad_file_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
