#include "harness/report/explain.h"
#include "harness/report/report.h"
#include "harness/report/tests/made_up.h"

#include <string.h>

#define FAILURE                                                                                    \
    "{'id': 'a/b', 'result': 'fail', 'seconds': 0.7, 'title': 'A title', 'cause': 'A cause.',"     \
    " 'sources': ['https://example.org/1'], 'command': 'flametest run a/b', 'checks': ["           \
    "  {'name': 'fine', 'result': 'pass'},"                                                        \
    "  {'name': 'unwound', 'result': 'fail', 'rule': 'all samples have the caller outer',"         \
    "   'message': '6 of 200 do', 'near_stacks': ["                                                \
    "    {'frames': ['start', 'main', 'wrong_caller', 'leaf'], 'count': 190, 'parts_at': 2,"       \
    "     'note': 'this should be outer'},"                                                        \
    "    {'frames': ['other'], 'count': 4}, {'frames': ['stray'], 'count': 1}]}]}"

static char *print_run(const RunResult *run, bool every_check)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    for (guint i = 0; i < run->cases->len; i++) {
        report_print_progress(out, &(ProgressMeter){0}, i, run->cases->len, "progress");
        report_print_case(out, run->cases->pdata[i], every_check);
    }
    report_print_summary(out, run);
    fclose(out);
    return text;
}

static void a_failure_explains_itself(void **state G_GNUC_UNUSED)
{
    g_autoptr(RunResult) run = made_up_run("'seconds': 1.2,", CASE("a/a", "pass", "") "," FAILURE);
    g_autofree char *text = print_run(run, false);
    assert_string_equal(text,
                        "pass          0.0s  a/a\n"
                        "FAIL          0.7s  a/b\n"
                        "  A title\n"
                        "\n"
                        "  unwound: failed\n"
                        "    expected  all samples have the caller outer\n"
                        "    seen      6 of 200 do\n"
                        "    stacks    190 x start > main > wrong_caller > leaf\n"
                        "                                   ^^^^^^^^^^^^ this should be outer\n"
                        "                4 x other\n"
                        "\n"
                        "  usual cause A cause.\n"
                        "  report      https://example.org/1\n"
                        "  repeat      flametest run a/b\n"
                        "\n"
                        "\n"
                        "Failed:         a/b\n"
                        "p, 2 cases in 1.2 s: 1 pass, 1 fail\n");
}

static void a_narrow_stack_keeps_its_pointer(void **state G_GNUC_UNUSED)
{
    g_autoptr(RunResult) run = made_up_run("", FAILURE);
    g_auto(Sheet) sheet = sheet_new(42, false);
    explain_case(&sheet, run->cases->pdata[0], false);
    assert_contains("42 columns", sheet.text->str,
                    "    expected  all samples have the caller\n"
                    "              outer\n"
                    "    seen      6 of 200 do\n"
                    "    stacks    190 x start > main\n"
                    "                    > wrong_caller > leaf\n"
                    "                      ^^^^^^^^^^^^\n"
                    "                    this should be outer\n");
}

static void each_kind_of_case_says_what_it_is(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *name, *cases, *part;
    } rows[] = {
        {"known failure", CASE("a/b", "fail", CHECK("fail", KNOWN)),
         "known fail    0.0s  a/b  the-check\n\np, 1 case in 0.0 s: 1 fail (1 known)\n"},
        {"warning", CASE("a/b", "pass", CHECK("fail", SHOULD)),
         "a/b  1 warning\n\n  the-check: warning"},
        {"known warning", CASE("a/b", "pass", CHECK("fail", SHOULD KNOWN)),
         "a/b  known warning: the-check\n\np, 1 case in 0.0 s: 1 pass (1 with warnings)\n"},
        {"listed check passed", CASE("a/b", "pass", CHECK("pass", KNOWN)),
         "remove it from the baseline"},
        {"flaky check passed", CASE("a/b", "pass", CHECK("pass", KNOWN ", 'flaky': true")),
         "a/b\n\np, 1 case"},
        {"unsupported", CASE("a/b", "unsupported", CHECK("unsupported", ", 'message': 'no pids'")),
         "unsupported   0.0s  a/b  no pids\n"},
        {"in part", CASE("a/b", "pass", CHECK("unsupported", "")),
         "pass in part  0.0s  a/b  not judged: the-check\n"},
        {"inconclusive", CASE("a/b", "inconclusive", CHECK("inconclusive", ", 'message': 'few'")),
         "the-check: inconclusive\n    seen      few\n"},
        {"broken", "{'id': 'a/b', 'result': 'broken', 'message': 'no start', 'log': '$ p\\nno\\n'}",
         "BROKEN        0.0s  a/b\n  reason      no start\n  log         $ p\n              no\n"},
        {"named by the harness", "{'id': 'a/b', 'result': 'pass', 'named_by_harness': true}",
         "flametest named the frames"},
        {"escapes", CASE("a/b", "fail", CHECK("fail", ", 'message': '\\u001b[2J\\r\\u202e'")),
         "seen      \\x1b[2J\\x0d\\xe2\\x80\\xae\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(RunResult) run = made_up_run("", rows[i].cases);
        g_autofree char *text = print_run(run, false);
        assert_contains(rows[i].name, text, rows[i].part);
        assert_null(strchr(text, '\033'));
    }
}

static void every_check_can_be_listed(void **state G_GNUC_UNUSED)
{
    g_autoptr(RunResult) run = made_up_run("", FAILURE);
    g_autofree char *text = print_run(run, true);
    assert_contains("every check", text, "  pass          fine\n");
}

static void wide_text_is_cut_by_its_columns(void **state G_GNUC_UNUSED)
{
    g_auto(Sheet) sheet = sheet_new(8, true);
    sheet_put_cut(&sheet, INK_DIM, "日本語の名前");
    assert_string_equal(sheet.text->str, "\033[2m日本...\033[0m");
    assert_int_equal(sheet.column, 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_explains_itself),
        cmocka_unit_test(a_narrow_stack_keeps_its_pointer),
        cmocka_unit_test(each_kind_of_case_says_what_it_is),
        cmocka_unit_test(every_check_can_be_listed),
        cmocka_unit_test(wide_text_is_cut_by_its_columns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
