#include "harness/formats/tests/reading.h"

static void maps(void **state G_GNUC_UNUSED)
{
    static const ReadingRow rows[] = {
        {"default", "@[\n    g(int, int)+12\n    0x401000\n]: 7\n",
         "bpftrace nk | 0/0 -: -;g(int, int) 7"},
        {"raw", "@[\n401136\n7f00aabbccdd\n]: 7\n", "bpftrace k | 0/0 -: -;- 7"},
        {"labels and two stacks",
         "@[pid, 42, tid, 43, comm, a, b, \n\tffffffff81000000 k+1\n, \n\t401136 f+1 (/m)\n]: 1\n",
         "bpftrace nmptck | 42/43 a, b: f@/m;k!k 1"},
        {"labels last", "@[\n    f+1\n, comm, pid, pid, 42]: 1\n", "bpftrace npck | 42/0 pid: f 1"},
        {"keys without labels", "@[42, app, \n    f+1\n]: 1\n", "bpftrace nk | 0/0 -: f 1"},
        {"the user's stack first", "@[\n    f+1\n, \n    entry_SYSCALL_64+1\n]: 1\n",
         "*: f;entry_SYSCALL_64!k 1"},
        {"two stacks that look alike", "@[\n    k+1\n, \n    f+1\n]: 1\n", "*: f;k!k 1"},
        {"debug info", "@[\n    [inlined] i@a.c:3\n    f+1@a.c:9\n    <unwind failure>\n]: 1\n",
         "*: <unwind failure>!e;f;i!i 1"},
        {"empty stacks", "@[]: 2\n@[\n    f+1\n]: 3\n", "* -:  2 | 0/0 -: f 3"},
        {"only empty stacks", "@[pid, 42, , ]: 2\n", "bpftrace nmpk | 42/0 -:  2"},
        {"one map of several",
         "Attaching 2 probes...\nhello\n@a[app]: 9\n@h: \n[1]  3 |@@|\n@k[\n    asm_x+1\n]: 5\n"
         "@u[\n    f+1\n]: 3\n@v[\n    f+1\n]: 3\n",
         "bpftrace nk | 0/0 -: f 3"},
        {"a map that is printed twice", "@u[\n    f+1\n]: 3\n@n: 3\n@u[\n    f+1\n]: 1\n",
         "*: f 4"},
        {"build ids", "@[\n00112233445566778899aabbccddeeff00112233 0x1139\n]: 7\n",
         "bpftrace k | 0/0 -: -@ 7"},
        {"JSON",
         "{\"type\": \"attached_probes\", \"data\": {\"probes\": 1}}\n\n"
         "{\"type\": \"map\", \"data\": {\"@n\": 3}}\n"
         "{\"type\": \"map\", \"data\": {\"@\": {\"pid,42,comm,a,b,\\n    k+1\\n,\\n    g(a, "
         "b)+1\\n"
         "    f+1\\n\": 5}}}\n",
         "bpftrace npck | 42/0 a,b: f;g(a, b);k!k 5"},
        {"cut in JSON", "{\"type\": \"map\", \"data\": {\"@\": {", "error: in:1: *cut short*"},
        {"no stacks", "@[app]: 9\n", "error: in:1: not a CPU profile*"},
        {"cut in a stack", "@[\n    f+1\n", "error: in:2: the file is cut short*"},
        {"cut before a count", "@[\n    f+1\n]: ", "error: in:3: *cut short*"},
    };
    check_rows(rows, G_N_ELEMENTS(rows));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
