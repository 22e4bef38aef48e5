#include "harness/formats/tests/reading.h"

#define HEADER "app    43    12.000001: cycles: \n"

static void headers(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *header, *meant;
    } rows[] = {
        {"app    43 [001]    12.000001:    1001 cpu-clock:u: ", "nmtck period=1001 | 0/43 app"},
        {"app    42/43    12345.000001:    1001 cycles:upp: ", "nmptck | 42/43 app"},
        {"FS Broker 5906  7564/7565  257.839818: cycles: ", "nmptck | 7564/7565 FS Broker 5906"},
        {"Gecko\t25122 [007] 115539.936601:\t\t1000 task-clock:u:",
         "* period=1000 | 0/25122 Gecko"},
        {"app 43 12.000001: cycles:", "nmtck | 0/43 app"},
        {"w 1    12.000001: ", "nmck | 0/0 w 1"},
        {"w 1    42/43    U      12.000001: ", "nmptck | 42/43 w 1"},
        {"w 1    43       1001 cpu-clock: ", "nmtck period=1001 | 0/43 w 1"},
        {"w 1       1001 cpu-clock: ", "nmck period=1001 | 0/0 w 1"},
        {"w 1    43 ", "nmtck | 0/43 w 1"},
        {"w 1 ", "nmck | 0/0 w 1"},
        {"   43 ", "nmtk | 0/43 -"},
        {"", "nmk | 0/0 -"},
        {"1.5: x    43    12.000001: cycles: ", "nmtck | 0/43 1.5: x"},
        {"sshd: me    43 cycles: ", "nmtck | 0/43 sshd: me"},
        {"sshd: me    43 ", "nmtck | 0/43 sshd: me"},
        {"# 1    43    12.000001: cycles: ", "nmtck | 0/43 # 1"},
        {"a;b    43    12.000001: cycles: ", "nmtck | 0/43 a;b"},
        {":-1    -1/-1    [000]    12.000001: cycles: ", "nmptck | 0/0 :-1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *text = g_strdup_printf("%s\n\t  11 f (/m)\n\n", rows[i].header);
        g_autofree char *expected = g_strdup_printf("perf-script %s: f@/m 1", rows[i].meant);
        check_reading(rows[i].header, bytes_of(text), NULL, expected);
    }
}

static void frames(void **state G_GNUC_UNUSED)
{
    static const ReadingRow rows[] = {
        {"C++", HEADER "\t 11 f(void (*)(int)) const+0x1 (/a (1)/m (deleted))\n",
         "*: f(void (*)(int)) const@/a (1)/m (deleted) 1"},
        {"C++ with no module", HEADER "\t 11 (anonymous namespace)::f(int)\n",
         "perf-script ntck *: (anonymous namespace)::f(int) 1"},
        {"lost names are still a column", HEADER "\t 11 [unknown] ([unknown])\n",
         "perf-script nmtck *: - 1"},
        {"no symbol column", HEADER "\t 11 (/m)\n", "perf-script mtck *: -@/m 1"},
        {"no frames", HEADER "\n", "perf-script nmtck *:  1"},
        {"a function named after its program", HEADER "\t 11 spin+0x1 (/bin/spin)\n",
         "*: spin@/bin/spin 1"},
        {"kernel", HEADER "\tffffffff81000000 k ([xfs])\n\t 11 f (/m)\n", "*: f@/m;k@[xfs]!k 1"},
        {"garbage is not the kernel",
         HEADER "\t 11 f (/m)\n\tffffffffdeadbeef [unknown] ([unknown])\n", "*: -;f@/m 1"},
        {"inlined", HEADER "\t 11 i (inlined)\n\t 11 f (/m)\n", "*: f@/m;i@/m!i 1"},
        {"inlined into nothing", HEADER "\t 11 i (inlined)\n\t 22 f (/m)\n", "*: f@/m;i 1"},
        {"source lines", HEADER "\t 11 i\n  a.c:1 (inlined)\n\t 11 f (/m)\n  m[11]\n",
         "*: f@/m;i@/m!i 1"},
        {"end marker", HEADER "\t 11 f (/m)\n\tffffffffffffffff [unknown] ([unknown])\n",
         "*: -!e;f@/m 1"},
        {"end marker on a whole stack",
         HEADER "\t 11 _start (/m)\n\tffffffffffffffff [unknown] ([unknown])\n", "*: _start@/m 1"},
        {"the dsoff column", HEADER "\t 11 f (/m+0x11)\n", "*: f@/m 1"},
        {"a page size", HEADER "\t 11 f (/m)\n 4K\n" HEADER "\t 11 f (/m)\n", "*: f@/m 2"},
        {"registers", HEADER "\t 11 f (/m)\n ABI:2 AX:0x1\n" HEADER "\t 11 f (/m)\n", "*: f@/m 2"},
    };
    check_rows(rows, G_N_ELEMENTS(rows));
}

static void files(void **state G_GNUC_UNUSED)
{
    static const ReadingRow rows[] = {
        {"no call chains",
         "             cc1    43    12.000001: cycles:            401136 f (/m)\n",
         "perf-script nmtck | 0/43 cc1: f@/m 1"},
        {"a comm that looks like an address", "             cc1            401136 f\n",
         "perf-script nck | 0/0 cc1: f 1"},
        {"an address that looks like a count", "   43            401136\n",
         "perf-script tk | 0/43 -: - 1"},
        {"the addr column", "   43 cycles:                0           401136 f (/m) ilen: 3\n",
         "perf-script nmtk | 0/43 -: f@/m 1"},
        {"records", "a 0 0.0: PERF_RECORD_COMM: a:1/1\nPERF_RECORD_FINISHED_ROUND\n" HEADER "\n",
         "perf-script nmtck | 0/43 app:  1"},
        {"one family of events",
         "a 1 1.0: cpu_core/cycles/: \n\na 1 1.0: cpu-clock: \n\na 1 1.0: page-faults: \n\n"
         "a 1 1.0: cpu_atom/cycles/: \n\n",
         "* a:  2"},
        {"periods that vary", "a 1 1.0: 10 cpu-clock: \n\na 1 1.0: 20 cpu-clock: \n\n",
         "perf-script nmtck | *"},
        {"other events", "a 1 1.0: page-faults: \n\n", "error: in:2: not a CPU profile*"},
        {"cut in a frame", HEADER "\t 11 f (/m)\n\t 22 g(int) (/", "error: in:3: *cut short*"},
        {"cut in an address", HEADER "\t 11 f\n\t 2", "error: in:3: *cut short*"},
        {"cut in a header", HEADER "\t 11 f (/m)\n\napp    4", "error: in:4: *cut short*"},
        {"cut after a header", HEADER "\t 11 f (/m)\n\n" HEADER, "error: in:4: *cut short*"},
        {"a stray line", HEADER "\t 11 f (/m)\n\nKilled\n", "error: in:4: expected a sample*"},
        {"a stray line among ids", "   43 \n\t 11 f\n\nKilled\n",
         "error: in:4: expected a sample*"},
    };
    check_rows(rows, G_N_ELEMENTS(rows));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(headers),
        cmocka_unit_test(frames),
        cmocka_unit_test(files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
