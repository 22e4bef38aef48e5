#include "harness/judge/judge.h"
#include "harness/model/exit_code.h"
#include "harness/report/render.h"
#include "harness/report/tests/made_up.h"

#include <string.h>

#define PASSING CASE("a/a", "pass", CHECK("pass", ", 'on_samples': true"))
#define WITH_PASSING(result, checks) PASSING "," CASE("a/b", result, checks)
#define WARNING WITH_PASSING("pass", CHECK("fail", SHOULD))

static const struct {
    const char *name, *keys, *cases;
    bool fails;
    const char *tap, *junit;
} rows[] = {
    {"pass", "", PASSING, false, "1..1\nok 1 - a/a\n",
     "<testcase classname=\"p.a\" name=\"a/a\" time=\"0.000\"/>"},
    {"failure", "", WITH_PASSING("fail", CHECK("fail", ", 'message': '<b> & c'")), true,
     "\nnot ok 2 - a/b\n#", "<failure type=\"fail\" message=\"the-check: &lt;b&gt; &amp; c\">"},
    {"known failure", "", WITH_PASSING("fail", CHECK("fail", KNOWN)), false,
     "not ok 2 - a/b # TODO the-check: an old fault\n", "<skipped type=\"todo\""},
    {"listed check passed", "", WITH_PASSING("pass", CHECK("pass", KNOWN)), true,
     "\nnot ok 2 - a/b\n", "passed, so remove it from the baseline"},
    {"warning", "", WARNING, false, "\nok 2 - a/b\n#", "<system-out>"},
    {"strict warning", "'strict': true,", WARNING, true, "\nnot ok 2 - a/b\n", "<failure"},
    {"skip", "", WITH_PASSING("skip", CHECK("skip", ", 'message': 'no #9'")), false,
     "ok 2 - a/b # SKIP skip: no \\#9\n", "<skipped type=\"skip\""},
    {"broken", "", WITH_PASSING("broken", CHECK("broken", "")), true, "\nnot ok 2 - a/b\n",
     "<error"},
    {"inconclusive", "", WITH_PASSING("inconclusive", CHECK("inconclusive", "")), true,
     "\nnot ok 2 - a/b\n", "errors=\"1\""},
    {"nothing judged", "", CASE("a/b", "unsupported", ""), true, "not ok 2 - run/judged\n",
     "<error"},
    {"no cases", "", "", true, "1..1\nnot ok 1 - run/judged\n", "<error"},
    {"problem", "'problems': ['b.txt:3: stale'],", PASSING, true,
     "not ok 2 - run/problem-1\n# b.txt:3: stale\n", "failures=\"1\""},
    {"interrupted", "'interrupted': true,", PASSING, true, "not ok 2 - run/finished\n", "<error"},
    {"directive in an id", "", CASE("a/b # TODO\\nok 9", "fail", CHECK("fail", "")), true,
     "\nnot ok 1 - a/b \\# TODO\\\\x0aok 9\n", "name=\"a/b # TODO\\x0aok 9\""},
};

static void tap_and_junit_fail_when_the_run_does(void **state G_GNUC_UNUSED)
{
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(RunResult) run = made_up_run(rows[i].keys, rows[i].cases);
        g_autoptr(GString) tap = render_tap(run), junit = render_junit(run);
        assert_contains(rows[i].name, tap->str, rows[i].tap);
        assert_contains(rows[i].name, junit->str, rows[i].junit);

        bool run_fails = exit_code_of_cases(run->cases, run->strict) != 0 || run->interrupted ||
                         run->problems->len > 0;
        bool tap_fails =
            g_regex_match_simple("^not ok (?!.* # TODO)", tap->str, G_REGEX_MULTILINE, 0);
        bool junit_fails = !strstr(junit->str, "failures=\"0\" errors=\"0\"");
        if (run_fails != rows[i].fails || tap_fails != run_fails || junit_fails != run_fails)
            fail_msg("%s: run %d, TAP %d, JUnit %d", rows[i].name, run_fails, tap_fails,
                     junit_fails);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(tap_and_junit_fail_when_the_run_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
