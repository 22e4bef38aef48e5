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

static Counters *read_page(const char *text)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(names, "cache.misses", "elf_cache.miss");
    g_hash_table_insert(names, "cache.hits", "elf_cache.hit");
    g_hash_table_insert(names, "errors{reason=\"deep\"}", "unwind.truncated");
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    return formats_read_counters_from(input_from_bytes("in", bytes_of(quoted)), names, NULL);
}

static void what_is_absent_is_zero_only_if_the_page_shows_it(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *page;
        Counter counter;
        Absence absence;
        CounterDoubt doubt;
    } rows[] = {
        {"cache_hits 5\nother 0\n", COUNTER_ELF_CACHE_MISS, ABSENCE_ZERO, DOUBT_NONE},
        {"cache_hits 5\ncache_miss 9\ncache_errors 0\n", COUNTER_ELF_CACHE_MISS, ABSENCE_UNKNOWN,
         DOUBT_NONE},
        {"cache_hits 5\n# TYPE cache_size gauge\ncache_size 0\n", COUNTER_ELF_CACHE_MISS,
         ABSENCE_ZERO, DOUBT_NONE},
        {"# TYPE cache gauge\n# TYPE cache_errors counter\ncache_errors 0\ncache_hits 5\n",
         COUNTER_ELF_CACHE_MISS, ABSENCE_UNKNOWN, DOUBT_NONE},
        {"cache_hits 0\n", COUNTER_ELF_CACHE_MISS, ABSENCE_UNKNOWN, DOUBT_NONE},
        {"other 5\n", COUNTER_ELF_CACHE_MISS, ABSENCE_UNKNOWN, DOUBT_NONE},
        {"# nothing\n", COUNTER_ELF_CACHE_MISS, ABSENCE_UNKNOWN, DOUBT_EMPTY},
        {"{'global': {}}", COUNTER_SAMPLES_LOST, ABSENCE_NO_SUCH_COUNTER, DOUBT_EMPTY},
        {"cache_hits 5\nx_cache_misses_total 9\n", COUNTER_ELF_CACHE_MISS, ABSENCE_ZERO,
         DOUBT_RENAMED},
        {"cache_misses 5\nx_cache_misses 9\n", COUNTER_ELF_CACHE_MISS, ABSENCE_ZERO, DOUBT_NONE},
        {"cache_hits 0\nerrors{reason='a'} 1\n", COUNTER_UNWIND_TRUNCATED, ABSENCE_ZERO,
         DOUBT_NONE},
        {"cache_hits 1\nerrors{reason='a'} 0\n", COUNTER_UNWIND_TRUNCATED, ABSENCE_UNKNOWN,
         DOUBT_NONE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Counters) counters = read_page(rows[i].page);
        if (counters->absence[rows[i].counter] != rows[i].absence ||
            counters->global.doubt[rows[i].counter] != rows[i].doubt)
            fail_msg("%s", rows[i].page);
    }
}

static void without_a_namespace_any_zero_is_the_profilers(void **state G_GNUC_UNUSED)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(names, "misses", "elf_cache.miss");
    g_hash_table_insert(names, "hits", "elf_cache.hit");
    g_autoptr(Counters) counters = formats_read_counters_from(
        input_from_bytes("in", bytes_of("hits 5\nerrors 0\n")), names, NULL);
    assert_int_equal(counters->absence[COUNTER_ELF_CACHE_MISS], ABSENCE_UNKNOWN);
}

static void a_rise_keeps_what_its_pages_showed(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *before, *after, *expected;
    } rows[] = {
        {"cache_hits 5\n", "cache_hits 5\n",
         "*'elf_cache.miss':'zero'},'global':{'elf_cache.hit':0}*"},
        {"other 1\n", "cache_hits 5\n", "*'zero'},'global':{'elf_cache.hit':5}*"},
        {"cache_hits 5\n", "cache_hits 4\n", "*'in_doubt':{'elf_cache.hit':'reset'}*"},
        {"cache_hits{cpu='0'} 5\ncache_hits{cpu='1'} 5\n",
         "cache_hits{cpu='0'} 1\ncache_hits{cpu='1'} 50\n",
         "*'in_doubt':{'elf_cache.hit':'reset'}*"},
        {"cache_hits 5\ncache_misses 5\n", "cache_hits 6\n",
         "*'in_doubt':{'elf_cache.miss':'vanished'}*"},
        {"cache_hits{pid='7'} 5\n", "cache_hits{pid='8'} 6\n",
         "*'zero'},'global':{},*{'pid':7,*'in_doubt':{'elf_cache.hit':'vanished'}*"},
        {"", "cache_hits 5\n", "*'elf_cache.hit':'empty'*"},
        {"cache_hits 5\n", "", "*'elf_cache.hit':'empty'*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Counters) before = read_page(rows[i].before), rise = read_page(rows[i].after);
        counters_subtract(rise, before);
        json_auto_t *json = counters_to_json(rise);
        g_autofree char *text = json_dumps(json, JSON_COMPACT);
        g_autofree char *seen = describe_counters(text, NULL);
        if (!g_pattern_match_simple(rows[i].expected, seen))
            fail_msg("row %zu: got %s", i, seen);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files),
        cmocka_unit_test(bad_name_maps),
        cmocka_unit_test(what_is_absent_is_zero_only_if_the_page_shows_it),
        cmocka_unit_test(without_a_namespace_any_zero_is_the_profilers),
        cmocka_unit_test(a_rise_keeps_what_its_pages_showed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
