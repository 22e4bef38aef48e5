// The profiles that are JSON. In the rows, ' stands for ".
#include "harness/formats/tests/reading.h"

#define FIREFOX(samples, prefixes)                                                                 \
    "{'meta': {'preprocessedProfileVersion': 49, 'interval': 0.5,"                                 \
    "          'categories': [{'name': 'User'}, {'name': 'Kernel'}]},"                             \
    " 'libs': [{'name': 'm', 'path': '/m'}],"                                                      \
    " 'threads': [{'name': 'app', 'pid': '42.1', 'tid': 43, 'samples': {" samples "},"             \
    "   'stringArray': ['f', 'i', 'k'], 'resourceTable': {'lib': [0]},"                            \
    "   'funcTable': {'name': [0, 1, 2], 'resource': [0, 0, -1]},"                                 \
    "   'frameTable': {'func': [0, 1, 2], 'inlineDepth': [0, 1, 0], 'category': [0, 0, 1]},"       \
    "   'stackTable': {'frame': [0, 1, 2], 'prefix': " prefixes "}}]}"
#define CHAIN "[null, 0, 1]"
#define SLEEP                                                                                      \
    "'stack': [0, 0, 1, 1, 0], 'weight': [1, 1, 1, 9, 1], 'threadCPUDelta': [0, 5, 1, 0, 5]"

#define OTLP(sample_type, samples)                                                                 \
    "{'resourceProfiles': [{"                                                                      \
    "   'resource': {'attributes': [{'key': 'process.pid', 'value': {'intValue': '42'}}]},"        \
    "   'scopeProfiles': [{'profiles': [{'sampleType': " sample_type ", 'period': '10',"           \
    "     'periodType': {'typeStrindex': 1, 'unitStrindex': 2}, 'samples': [" samples "]}]}]}],"   \
    " 'dictionary': {"                                                                             \
    "   'stringTable': ['', 'cpu', 'nanoseconds', 'f', 'i', 'm', 'profile.frame.type',"            \
    "                   'thread.name', 'app'],"                                                    \
    "   'attributeTable': [{}, {'keyStrindex': 6, 'value': {'stringValue': 'kernel'}},"            \
    "     {'keyStrindex': 6, 'value': {'stringValue': 'abort-marker'}},"                           \
    "     {'keyStrindex': 7, 'value': {'stringValueStrindex': 8}}],"                               \
    "   'mappingTable': [{}, {'filenameStrindex': 5}],"                                            \
    "   'functionTable': [{}, {'nameStrindex': 3}, {'nameStrindex': 4}],"                          \
    "   'locationTable': [{}, {'attributeIndices': [1], 'address': 18446744071578845184},"         \
    "     {'mappingIndex': 1, 'lines': [{'functionIndex': 2}, {'functionIndex': 1}]},"             \
    "     {'address': '4019', 'attributeIndices': [2]}],"                                          \
    "   'stackTable': [{}, {'locationIndices': [1, 2, 3]}]}}"
#define CPU_TIME "{'typeStrindex': 1, 'unitStrindex': 2}"

static void check(const ReadingRow *row, const ReadOptions *options)
{
    g_autofree char *text = g_strdelimit(g_strdup(row->text), "'", '"');
    check_reading(row->name, bytes_of(text), options, row->expected);
}

static void documents(void **state G_GNUC_UNUSED)
{
    static const ReadingRow rows[] = {
        {"frames", FIREFOX("'stack': [2, null], 'weight': null", CHAIN),
         "firefox nmptck period=500000 | 42/43 app: f@/m;i@/m!i;k!k 1 | 42/43 app:  1"},
        {"a sleep is no CPU time", FIREFOX(SLEEP, CHAIN), "*500000 | 42/43 app: f@/m 3"},
        {"no CPU times at all", FIREFOX("'stack': [0, 0], 'threadCPUDelta': [0, 0]", CHAIN),
         "*m 2"},
        {"milliseconds", FIREFOX("'stack': [0], 'weight': [2], 'weightType': 'tracing-ms'", CHAIN),
         "*: f@/m 4"},
        {"bytes", FIREFOX("'stack': [0], 'weightType': 'bytes'", CHAIN), "*not a CPU profile*"},
        {"no such stack", FIREFOX("'stack': [3]", CHAIN), "error: in: threads[0]: stack 3 is not*"},
        {"a loop", FIREFOX("'stack': [2]", "[2, 0, 1]"), "error: *among its own callers"},
        {"a weight in quotes", FIREFOX("'stack': [0], 'weight': ['2']", CHAIN), "*not a number"},
        {"too few weights", FIREFOX("'stack': [0], 'weight': []", CHAIN),
         "*1 stacks but 0 weights"},
        {"OTLP", OTLP(CPU_TIME, "{'stackIndex': 1, 'values': ['20', 5], 'attributeIndices': [3]}"),
         "otlp nmpck period=10 | 42/0 app: [unwind-error:no_vma]!e;f@m;i@m!i;-!k 2.5"},
        {"no such OTLP stack", OTLP(CPU_TIME, "{'stackIndex': 2, 'values': [1]}"),
         "error: in: the message at line 1: stack 2 is past the table of 2"},
        {"a wrong type", OTLP(CPU_TIME, "{'values': ['many']}"), "*'values' has the wrong type"},
        {"OTLP 1.7", OTLP("[" CPU_TIME "]", ""), "error: *1.7 or older*"},
        {"a category is inherited",
         "{'meta': {'preprocessedProfileVersion': 49, 'categories': [{'name': 'User'},"
         "   {'name': 'Kernel'}, {'name': 'Idle'}]},"
         " 'threads': [{'samples': {'stack': [3, 5]}, 'stringArray': ['f', 'k', 'x', 'z'],"
         "   'funcTable': {'name': [0, 1, 2, 3]},"
         "   'frameTable': {'func': [0, 1, 2, 3], 'category': [0, 1, null, 2]},"
         "   'stackTable': {'frame': [0, 2, 1, 2, 3, 2], 'prefix': [null, 0, 1, 2, 0, 4]}}]}",
         "firefox * -: f;x;k!k;x!k 1"},
        {"a fault on a later line", "{'resourceProfiles': []}\n\n{'a': ]}",
         "error: in:3: column 7*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        check(&rows[i], NULL);
}

static void presymbolicated_frames_have_files_and_lines(void **state G_GNUC_UNUSED)
{
    g_autofree char *text =
        g_strdelimit(g_strdup("{'meta': {'preprocessedProfileVersion': 66}, 'libs': [],"
                              " 'shared': {'stringArray': ['f', 'i', 'a.c', 'a.h', '0x10'],"
                              "   'sources': {'filename': [3, 2]},"
                              "   'funcTable': {'name': [4, 0, 1], 'source': [null, 1, 0]},"
                              "   'frameTable': {'func': [0, 1, 2], 'inlineDepth': [0, 0, 1],"
                              "                  'line': [null, 7, 9]},"
                              "   'stackTable': {'frame': [0, 1, 2], 'prefixOffset': [0, 1, 1]}},"
                              " 'threads': [{'samples': {'stack': [2]}}]}"),
                     "'", '"');
    g_autoptr(Profile) profile =
        formats_read_profile_from(input_from_bytes("in", bytes_of(text)), NULL, NULL, NULL);
    const Frame *const *frames = ((const Stack *)profile->stacks->pdata[0])->frames;
    assert_true(!frames[0]->function && !frames[0]->file);
    assert_string_equal(frames[1]->file, "a.c");
    assert_string_equal(frames[2]->file, "a.h");
    assert_true(frames[1]->line == 7 && frames[2]->line == 9 && frames[2]->flags == FRAME_INLINED);
}

static void sleep_is_kept_on_request(void **state G_GNUC_UNUSED)
{
    check(&(ReadingRow){"kept", FIREFOX(SLEEP, CHAIN), "*: f@/m 3 | *;i@/m!i 10"},
          &(ReadOptions){.keep_off_cpu = true});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(documents),
        cmocka_unit_test(presymbolicated_frames_have_files_and_lines),
        cmocka_unit_test(sleep_is_kept_on_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
