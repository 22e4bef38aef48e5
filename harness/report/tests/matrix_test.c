#include "harness/report/render.h"
#include "harness/report/tests/made_up.h"

#include <string.h>

enum {
    MOST_RUNS = 3
};

#define PASS CHECK("pass", "")
#define PASSES(id) CASE(id, "pass", PASS)
#define FAILS(id) CASE(id, "fail", CHECK("fail", ""))
#define SURVIVES "{'name': 'workload-survives', 'result': 'pass'}"
#define CONTROL(result) "{'id': 'basics/c', 'result': '" result "', 'control_only': true}"
#define SHARD(i, n) "'shard': " #i ", 'shards': " #n ","
#define PROFILER(name, version) "'profiler': {'name': '" name "', 'version': '" version "'},"
#define KERNEL(release) "'machine': {'kernel': '" release "'},"

typedef struct {
    const char *name;
    struct {
        const char *keys, *cases;
    } runs[MOST_RUNS];
    const char *markdown; // a part of it
    bool lacks_cases;     // of the first column
} Row;

static void check_rows(const Row *rows, size_t count)
{
    static const char *const origins[MOST_RUNS] = {"one", "two", "two"};
    for (const Row *row = rows; row < rows + count; row++) {
        g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_result_free);
        Source sources[MOST_RUNS] = {0};
        for (size_t i = 0; i < MOST_RUNS && row->runs[i].keys; i++) {
            g_ptr_array_add(runs, made_up_run(row->runs[i].keys, row->runs[i].cases));
            sources[i] = (Source){runs->pdata[i], origins[i], 0};
        }
        g_autoptr(Matrix) matrix = matrix_new(sources, runs->len);
        g_autoptr(GString) markdown = render_markdown(matrix), page = render_html(matrix);
        assert_contains(row->name, markdown->str, row->markdown);
        assert_contains(row->name, page->str, "\"rows\":[");
        const Column *first = matrix->columns->pdata[0];
        if (first->lacks_cases != row->lacks_cases)
            fail_msg("%s: lacks_cases is %d", row->name, first->lacks_cases);
    }
}

#define ROW(row_name, part, ...)                                                                   \
    {                                                                                              \
        .name = (row_name), .markdown = (part), .runs = { __VA_ARGS__ }                            \
    }

static void scores(void **state G_GNUC_UNUSED)
{
    static const Row rows[] = {
        ROW("rounded down", "| a | 66% right, claims 100% |",
            {"", PASSES("a/a") "," PASSES("a/b") "," FAILS("a/c")}),
        ROW("a failure earns nothing", "| a | 0% right, claims 100% |",
            {"", CASE("a/a", "fail", PASS "," CHECK("fail", KNOWN))}),
        ROW("unsupported is not claimed", "| a | 100% right, claims 50% |",
            {"", PASSES("a/a") "," CASE("a/b", "unsupported", SURVIVES)}),
        ROW("a warning costs, and survival earns nothing", "| a | 66% right, claims 100% |",
            {"", CASE("a/a", "pass", SURVIVES "," PASS "," CHECK("fail", SHOULD))}),
        ROW("nor is an unsupported check", "| a | 100% right, claims 66% |",
            {"", CASE("a/a", "pass", PASS "," CHECK("unsupported", SHOULD))}),
        ROW("a skip is left out, but not a broken case",
            "| a | 100% right, claims 100% |\n| b | claims 0% |\n| c | no score |\n",
            {"", PASSES("a/a") "," CASE("a/b", "skip", "") "," CASE("b/a", "broken", "") "," CASE(
                     "c/a", "skip", "")}),
        ROW("nor is one of a runtime that was left out, though nothing is missing",
            "| a | 100% right, claims 50% | 50% right, claims 100% |",
            {"'unclaimed': ['a/b', 'z/z'],", PASSES("a/a")}, {"", PASSES("a/a") "," FAILS("a/b")}),
        ROW("a case that did not run is not claimed",
            "| a | 100% right, claims 50% (1 not run) | 50% right, claims 100% |",
            {"", PASSES("a/a")}, {"", PASSES("a/a") "," FAILS("a/b")}),
        ROW("repetitions weigh as one case", "| a | 75% right",
            {"", PASSES("a/a") "," FAILS("a/a") "," PASSES("a/b")}),
    };
    check_rows(rows, G_N_ELEMENTS(rows));
}

static void cells(void **state G_GNUC_UNUSED)
{
    static const Row rows[] = {
        ROW("the worst repetition", "| a/a | ❌ **fail** 1/3 |",
            {"", PASSES("a/a") "," FAILS("a/a") "," CASE("a/a", "broken", "")}),
        ROW("a new failure outranks a known one", "| a/a | ❌ **fail** 1/2 |",
            {"", CASE("a/a", "fail", CHECK("fail", KNOWN)) "," FAILS("a/a")}),
        ROW("in part, by a should check", "| a/a | ✅ pass (in part) |",
            {"", CASE("a/a", "pass", PASS "," CHECK("unsupported", SHOULD))}),
        ROW("in part", "| a/a | ✅ pass (in part) |",
            {"", CASE("a/a", "pass", PASS "," CHECK("unsupported", ""))}),
        ROW("not run", "| a/a | ✅ pass | not run |", {"", PASSES("a/a")}, {"", PASSES("a/b")}),
        ROW("builds follow their case", "| a/x | ✅ pass |\n| a/x:O0 | ✅ pass |\n| a/x-y |",
            {"", PASSES("a/x-y") "," PASSES("a/x:O0") "," PASSES("a/x")}),
        {"a control that stopped the run", {{"", CONTROL("broken")}}, "| basics/c | 🚧", true},
        ROW("markup", "| a/&lt;b&gt;\\|\\[x\\](https\\://y) |",
            {"", PASSES("a/<b>|[x](https://y)")}),
    };
    check_rows(rows, G_N_ELEMENTS(rows));
}

static void labels(void **state G_GNUC_UNUSED)
{
    static const Row rows[] = {
        ROW("versions of one profiler", "| Case | p (1) | p (2) | q |", {PROFILER("p", "1"), ""},
            {PROFILER("p", "2"), ""}, {PROFILER("q", "3"), ""}),
        ROW("kernels", "| Case | p (5.10) | q (6.1) |", {KERNEL("5.10"), ""},
            {PROFILER("q", "3") KERNEL("6.1"), ""}),
        ROW("architectures", "| Case | p (arm) | p (x86) |",
            {"'machine': {'architecture': 'arm'},", ""},
            {"'machine': {'architecture': 'x86'},", ""}),
        ROW("rates", "| Case | p (99 Hz) | p (997 Hz) |", {"'hz': 99,", ""}, {"'hz': 997,", ""}),
        ROW("folders", "| Case | p (one) | p (two) | p (two, column 3) |", {"", ""}, {"", ""},
            {"", ""}),
    };
    check_rows(rows, G_N_ELEMENTS(rows));
}

static void shards(void **state G_GNUC_UNUSED)
{
    static const Row rows[] = {
        ROW("merged, with the control once",
            "| Case | p |\n|---|---|\n| a/a | ✅ pass |\n| basics/c | ✅ pass |\n\n",
            {SHARD(2, 2), CONTROL("pass") "," PASSES("a/a")}, {SHARD(1, 2), PASSES("basics/c")}),
        ROW("doubled", "p: shard 1/2 is given more than once", {SHARD(1, 2), ""}, {SHARD(1, 2), ""},
            {SHARD(2, 2), ""}),
        {"interrupted",
         {{SHARD(1, 2), ""}, {SHARD(2, 2) "'interrupted': true,", ""}},
         "p, shard 2/2: the run was interrupted",
         true},
        {"another release's shard does not fill in",
         {{SHARD(1, 2), ""}, {SHARD(2, 2) "'flametest_version': '9',", ""}},
         "shard 2/2 is missing",
         true},
        {"missing", {{SHARD(2, 3), ""}}, "p: shards 1/3, 3/3 are missing", true},
        {"another kernel's shard does not fill in",
         {{SHARD(1, 2) KERNEL("5.10"), ""}, {SHARD(2, 2) KERNEL("6.1"), ""}},
         "p (5.10): shard 2/2 is missing",
         true},
    };
    check_rows(rows, G_N_ELEMENTS(rows));
}

static void a_shards_own_page_misses_no_other(void **state G_GNUC_UNUSED)
{
    g_autoptr(RunResult) run = made_up_run(SHARD(1, 2), PASSES("a/a"));
    g_autoptr(Matrix) matrix = matrix_new(&(Source){.run = run}, 1);
    assert_int_equal(matrix->warnings->len, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scores),
        cmocka_unit_test(cells),
        cmocka_unit_test(labels),
        cmocka_unit_test(shards),
        cmocka_unit_test(a_shards_own_page_misses_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
