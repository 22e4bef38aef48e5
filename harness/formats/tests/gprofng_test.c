// gprofng's dump of its samples.
#include "harness/formats/tests/reading.h"

#define LIST                                                                                       \
    "ID Sel   PID Experiment \n== === ===== =========== \n"                                        \
    " 1 yes    41 my run.er \n 2 yes    42 my run.er/_x1.er \n"                                    \
    "\nNo Clock Profiling Packets in Experiment:  my run.er\n"
#define HEADING(count) "\nTotal Clock Profiling Packets:  " count " Experiment:  my run.er/_x1.er\n"
#define SAMPLE(depth, ticks)                                                                       \
    "#     0: 9558,   0.489515218 ( 955.824874357) t = 1, cpu = 1, frames = " depth "\n"           \
    "    mstate = 10 (LINUX_CPU), nticks = " ticks "\n"
#define FRAME(text) "          " text " [0x000055b968b75dd0]\n"
#define MAIN FRAME("main + 0x00000024, line 5 in \"a.c\"")

static void dumps(void **state G_GNUC_UNUSED)
{
    static const ReadingRow rows[] = {
        {"a sample counts its ticks, in its experiment's process",
         LIST HEADING("1") SAMPLE("2", "3") FRAME("<static>@0x271c1 (<libc.so.6>) + 0x00000087")
             MAIN "\n",
         "gprofng np | 42/0*: -@libc.so.6;main 3"},
        {"no table of experiments", HEADING("1") SAMPLE("1", "1") MAIN, "gprofng n | *: main 1"},
        {"no samples", LIST, "gprofng nmptck"},
        {"names of C++",
         HEADING("1") SAMPLE("1", "1") FRAME("a::operator + (int (*)[2]) + 0x00000001"),
         "*: a::operator + (int (*)[2]) 1"},
        {"marks",
         HEADING("1") SAMPLE("2", "1") FRAME("<Truncated-stack> + 0x00000000")
             FRAME("<Unknown> + 0x00000000"),
         "*: <Truncated-stack>!e;- 1"},
        {"cut in a stack", HEADING("1") SAMPLE("2", "1") MAIN, "error: in:5: *cut short*"},
        {"cut between samples", HEADING("2") SAMPLE("1", "1") MAIN, "error: *lacks samples"},
        {"a frame too few", HEADING("1") SAMPLE("2", "1") MAIN "\n", "error: *expected a frame*"},
        {"another command's output", LIST "Functions sorted by metric\n", "error: in:7: expected*"},
    };
    check_rows(rows, G_N_ELEMENTS(rows));
}

#define ELSEWHERE(file) "f + 0x00000024, line 5 in alternate source context \"" file "\""

static void places(void **state G_GNUC_UNUSED)
{
    static const char *const rows[][2] = {
        {MAIN, "a.c:5"},
        {FRAME(ELSEWHERE("b.h")), "b.h:5"},
        {FRAME(ELSEWHERE("(unknown)") " <-- b.h:7 "), "b.h:7"},
        {FRAME(ELSEWHERE("a.h") " <-- now_ns b.h:7 "), "b.h:7"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *text = g_strconcat(HEADING("1") SAMPLE("1", "1"), rows[i][0], NULL);
        g_autoptr(Profile) profile =
            formats_read_profile_from(input_from_bytes("in", bytes_of(text)), NULL, NULL, NULL);
        const Frame *frame = ((const Stack *)profile->stacks->pdata[0])->frames[0];
        g_autofree char *place = g_strdup_printf("%s:%u", frame->file, frame->line);
        assert_string_equal(place, rows[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(dumps), cmocka_unit_test(places)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
