// In the rows, ' stands for ".
#include "harness/formats/tests/reading.h"

static char *describe_counters(const char *text, GHashTable *name_map)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    g_autoptr(GError) error = NULL;
    g_autoptr(Counters) counters =
        formats_read_counters_from(input_from_bytes("in", bytes_of(quoted)), name_map, &error);
    if (!counters)
        return g_strconcat("error: ", error->message, NULL);
    json_auto_t *json = counters_to_json(counters);
    return g_strdelimit(json_dumps(json, JSON_COMPACT), "\"", '\'');
}

static void files(void **state G_GNUC_UNUSED)
{
    static const ReadingRow rows[] = {
        {"ours",
         "{'version': 1, 'global': {'samples.lost': 0, 'other': 1},"
         " 'processes': [{'pid': 42, 'comm': 'a', 'counters': {'unwind.complete': 3}}]}",
         "*{'samples.lost':0},'processes':[{'pid':42,'comm':'a','counters':{'unwind.complete':3}}]"
         "}"},
        {"their names in JSON", "{'global': {'no-vma': 2, 'bad_text': 3}}",
         "*{'unwind.no_mapping':5}*"},
        {"our names in Prometheus", "# HELP x\nsamples_lost_total 4 1700000000\nother NaN\n",
         "*'global':{'samples.lost':4},'processes':[]}"},
        {"a selector", "errors{cpu='0',reason='deep'} 1\nerrors{reason='deep',} 2e1\nerrors 7\n",
         "*'global':{'unwind.truncated':21}*"},
        {"pids", "bad_text{pid='42',comm='a, }'} 1\n{'no-vma', pid='42'} 2\n",
         "*'global':{},*[{'pid':42,'comm':'a, }','counters':{'unwind.no_mapping':3}}]}"},
        {"a maximum is no sum", "proc_parse_usec_max{a='1'} 9\nproc_parse_usec_max{a='2'} 4\n",
         "*{'proc.parse_usec_max':9}*"},
        {"nothing", "", "*'global':{},'processes':[]}"},
        {"negative", "samples_lost -1\n", "error: in:1: -1 is no value*"},
        {"cut short", "a 1\nerrors{reason='de", "error: in:2: the file seems cut short*"},
        {"other text", "no such file\n", "error: in:1: expected counters*"},
        {"JSON cut short", "{'global':\n{", "error: in:2: *cut short*"},
        {"other JSON", "{'cases': []}", "error: in: not a counters file*"},
        {"a later version", "{'version': 2, 'global': {}}", "error: *version*"},
        {"no number", "{'global': {'a': '1'}}", "error: in: global: the value of 'a' is not*"},
        {"no pid", "{'processes': [{'counters': {}}]}", "error: in: processes[0]: expected*"},
    };
    g_autoptr(GHashTable) name_map = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(name_map, "no-vma", "unwind.no_mapping");
    g_hash_table_insert(name_map, "bad.text", "unwind.no_mapping");
    g_hash_table_insert(name_map, "errors{reason=\"deep\"}", "unwind.truncated");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *seen = describe_counters(rows[i].text, name_map);
        if (!g_pattern_match_simple(rows[i].expected, seen))
            fail_msg("%s: got %s", rows[i].name, seen);
    }
}

static void bad_name_maps(void **state G_GNUC_UNUSED)
{
    static const struct {
        char *theirs, *ours;
        const char *expected;
    } rows[] = {
        {"a", "unwind.nonsense", "error: *'unwind.nonsense', which is no counter"},
        {"a{b=c}", "samples.lost", "error: *'a{b=c}' is not*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GHashTable) name_map = g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_insert(name_map, rows[i].theirs, rows[i].ours);
        g_autofree char *seen = describe_counters("a 1\n", name_map);
        assert_true(g_pattern_match_simple(rows[i].expected, seen));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files),
        cmocka_unit_test(bad_name_maps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
