// The formats of profilers for scripts. In the rows, ' stands for ".
#include "harness/formats/tests/reading.h"

#define NODE(id, name, rest) "{'id': " #id ", 'callFrame': {'functionName': '" name "'}" rest "}"
#define TREE(rest)                                                                                 \
    "{'nodes': [" NODE(1, "(root)", ", 'children': [2, 4]") ", " NODE(                             \
        2, "f",                                                                                    \
        ", 'children': [3]") ", " NODE(3, "",                                                      \
                                       ", 'hitCount': 7") ", " NODE(4, "(idle)",                   \
                                                                    ", 'hitCount': 9") "]" rest    \
                                                                                       "}"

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

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(documents)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
