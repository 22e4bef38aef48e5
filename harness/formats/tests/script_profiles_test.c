// The formats of profilers for scripts. In the rows, ' stands for ".
#include "harness/formats/formats.h"
#include "harness/formats/tests/reading.h"

#define NODE(id, name, rest) "{'id': " #id ", 'callFrame': {'functionName': '" name "'}" rest "}"
#define TREE(rest)                                                                                 \
    "{'nodes': [" NODE(1, "(root)", ", 'children': [2, 4]") ", " NODE(                             \
        2, "f",                                                                                    \
        ", 'children': [3]") ", " NODE(3, "",                                                      \
                                       ", 'hitCount': 7") ", " NODE(4, "(idle)",                   \
                                                                    ", 'hitCount': 9") "]" rest    \
                                                                                       "}"

#define START(pid, tid)                                                                            \
    "{'name': 'Profile', 'ph': 'P', 'id': '0x1', 'pid': " #pid ", 'tid': " #tid                    \
    ", 'args': {'data': {'startTime': 0}}}"
#define CHUNK(pid, node, samples)                                                                  \
    "{'name': 'ProfileChunk', 'id': '0x1', 'pid': " #pid                                           \
    ", 'tid': 99, 'args': {'data': {'cpuProfile': {'nodes': [" node "], 'samples': [" samples      \
    "]}}}}"

#define SPEEDSCOPE(profile)                                                                        \
    "{'shared': {'frames': [{'name': 'f'}, {'name': 'g'}]}, 'profiles': [{'endValue': 9, " profile \
    "}]}"
#define SAMPLED(unit, samples, weights)                                                            \
    SPEEDSCOPE("'type': 'sampled', 'unit': '" unit "', 'samples': " samples ", "                   \
               "'weights': " weights)
#define EVENTED(events) SPEEDSCOPE("'type': 'evented', 'unit': 'none', 'events': [" events "]")
#define EVENT(type, frame, at) "{'type': '" type "', 'frame': " #frame ", 'at': " #at "}"

static void documents(void **state G_GNUC_UNUSED)
{
    static const ReadingRow rows[] = {
        {"samples", TREE(", 'samples': [3, 2, 3, 4]"), "cpuprofile n | *f 1 | *f;(anonymous) 2"},
        {"hit counts", TREE(""), "cpuprofile n | *f;(anonymous) 7"},
        {"parents",
         "{'nodes': [" NODE(5, "f", "") ", " NODE(6, "g", ", 'parent': 5") "], 'samples': [6]}",
         "*f;g 1"},
        {"uneven samples", TREE(", 'samples': [2, 3, 3, 3], 'timeDeltas': [0, 90, 10, 9]"),
         "*f 3 | *f;(anonymous) 1"},
        {"a pause",
         TREE(", 'samples': [2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3], "
              "'timeDeltas': [0, 9000, 1, 1, 1, 1, 1, 1, 1, 1, 1]"),
         "*f 5.5 | *f;(anonymous) 5.5"},
        {"samples out of order", TREE(", 'samples': [2, 3, 3, 2], 'timeDeltas': [0, 20, -10, 20]"),
         "*f 2 | *f;(anonymous) 2"},
        {"odd characters",
         "{'nodes': [" NODE(1, "\\ud83d\\ud83d\\ude00\\udc00\\u0000\xff\\\\ud83d",
                            ", 'hitCount': 1") "]}",
         "*: \ufffd\U0001f600\ufffd\ufffd\ufffd\\ud83d 1"},
        {"two profiles in a trace",
         "[" START(7, 8) "," START(9, 9) "," CHUNK(7, NODE(1, "f", ""), "1") "," CHUNK(
             9, NODE(1, "h", ""), "1, 1") "," CHUNK(7, NODE(2, "g", ", 'parent': 1"), "2") "]",
         "devtools-trace npt | 7/8 -: f 1 | 7/8 -: f;g 1 | 9/9 -: h 2"},
        {"a trace with no profile", "{'traceEvents': [{'name': 'Profile'}]}",
         "error: *not a CPU profile*"},
        {"no such node", TREE(", 'samples': [8]"), "error: *samples*does not have"},
        {"a cycle", "{'nodes': [" NODE(1, "f", ", 'children': [1], 'hitCount': 1") "]}",
         "error: *own callers"},
        {"one id twice", "{'nodes': [" NODE(1, "f", "") ", " NODE(1, "g", "") "]}",
         "error: *same id"},
        {"a heap profile", "{'head': {'callFrame': {}}}", "error: *not a CPU profile*"},
        {"counts", SAMPLED("none", "[[0, 1], [0], [0, 1]]", "[1, 2, 3]"),
         "speedscope n | *f;g 4 | *f 2"},
        {"times", SAMPLED("seconds", "[[0], [1]]", "[0.01, 0.03]"),
         "speedscope n period=10000000 | *f 1 | *g 3"},
        {"decimal fractions", SAMPLED("seconds", "[[0], [1]]", "[0.003, 1.001]"), "*f 3 | *g 1001"},
        {"whole seconds", SAMPLED("seconds", "[[0], [1]]", "[3, 1]"), "*f 3 | *g 1"},
        {"a period of 1/199 s",
         SAMPLED("seconds", "[[0], [1]]", "[0.010050251256, 0.015075376884]"), "*f 2 | *g 3"},
        {"times, and then counts",
         SPEEDSCOPE("'type': 'sampled', 'unit': 'seconds', 'samples': [[0]], 'weights': [0.02]}, "
                    "{'type': 'sampled', 'unit': 'none', 'samples': [[1]], 'weights': [5]"),
         "*f 1 | *g 5"},
        {"bytes", SAMPLED("bytes", "[[0]]", "[1]"), "error: *not a CPU profile*"},
        {"no such frame", SAMPLED("none", "[[2]]", "[1]"), "error: *profiles[0]*does not have"},
        {"too few weights", SAMPLED("none", "[[0], [1]]", "[1]"), "error: *as many weights"},
        {"events",
         EVENTED(EVENT("O", 0, 0) "," EVENT("O", 1, 1) "," EVENT("C", 1, 4) "," EVENT("C", 0, 5)),
         "*f 2 | *f;g 3"},
        {"a frame left open", EVENTED(EVENT("O", 0, 0)), "error: *close each frame*"},
        {"the wrong frame closed", EVENTED(EVENT("O", 0, 0) "," EVENT("C", 1, 1)),
         "error: *event 1*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *text = g_strdelimit(g_strdup(rows[i].text), "'", '"');
        check_reading(rows[i].name, bytes_of(text), NULL, rows[i].expected);
    }
}

static void at_a_known_rate_each_sample_of_v8_counts_once(void **state G_GNUC_UNUSED)
{
    g_autofree char *text = g_strdelimit(
        g_strdup(TREE(", 'samples': [2, 3, 3, 3], 'timeDeltas': [0, 9000, 1000, 1000]")), "'", '"');
    check_reading("a pause", bytes_of(text), &(ReadOptions){.period_ns = 1e6},
                  "*f 1 | *f;(anonymous) 3");
}

static void austin(void **state G_GNUC_UNUSED)
{
    static const ReadingRow rows[] = {
        {"microseconds",
         "# austin: 3.6.0\n# interval: 100\n# mode: cpu\n\n"
         "P7;T0:7;a.py:f:3;:INVALID:;a.py:C.g:9 300\nP8;T8 100\n",
         "austin np period=100000 | 7/0 -: f;:INVALID:!e;C.g 3 | 8/0 -:  1"},
        {"memory", "# austin: 3.6.0\n# mode: memory\n", "error: in:2: not a CPU profile*"},
        {"no time", "# austin: 3.6.0\nP7;T7;a.py:f:3\n", "error: in:2: expected a sample*"},
    };
    check_rows(rows, G_N_ELEMENTS(rows));
}

static void a_stack_keeps_its_time_beside_its_draws(void **state G_GNUC_UNUSED)
{
    const char *text = "# austin: 3.6.0\nP7;T7;a.py:f:3 300\nP7;T7;a.py:f:3 600\n";
    const double periods_ns[] = {0, 100e3}, draws[] = {3, 9};
    for (size_t i = 0; i < G_N_ELEMENTS(draws); i++) {
        ReadOptions options = {.period_ns = periods_ns[i]};
        g_autoptr(Profile) profile =
            formats_read_profile_bytes("in", bytes_of(text), NULL, &options, NULL);
        assert_non_null(profile);
        const Stack *stack = profile->stacks->pdata[0];
        assert_float_equal(stack->count, draws[i], 0);
        assert_float_equal(stack->value, 900e3, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(documents),
        cmocka_unit_test(at_a_known_rate_each_sample_of_v8_counts_once),
        cmocka_unit_test(austin),
        cmocka_unit_test(a_stack_keeps_its_time_beside_its_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
