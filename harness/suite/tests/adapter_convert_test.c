// An adapter with older keys is the same as its twin with today's.
#include "harness/suite/adapter.h"
#include "lib/files.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#define RELEASED "project/ci/tests/release/"
#define LAUNCH "launch: [p, '{command}']\n"
#define AGENT "extends: project/harness/adapters/otel-ebpf-profiler.yaml\n"
#define SAMPLY "extends: project/harness/adapters/samply.yaml\n"

// A unit test has no installation, so a link and a file stand in for the bundled adapters.
static int enter_folder(void **state)
{
    g_autofree char *project = g_get_current_dir();
    *state = g_dir_make_tmp("adapters-XXXXXX", NULL);
    return chdir(*state) || symlink(project, "project") ||
           !g_file_set_contents("reference-perf-event", "", 0, NULL);
}

static int remove_folder(void **state)
{
    g_autofree char *folder = *state;
    return unlink("project") || !files_remove_tree(folder, NULL);
}

static Adapter *load_text(const char *text, GError **error)
{
    assert_true(g_file_set_contents("adapter.yaml", text, -1, NULL));
    return adapter_load("adapter.yaml", error);
}

static void take_text(GString *all, char **text)
{
    g_string_append_printf(all, "%s\n", *text ? *text : "(none)");
    *text = NULL;
}

// All that an adapter holds. A pointer that this does not know of stays among
// the bytes, where it makes any two adapters differ.
static char *describe(const Adapter *loaded)
{
    Adapter left;
    memcpy(&left, loaded, sizeof left);
    GString *all = g_string_new(NULL);
    LoopbackUrl *url = &left.counter_server.url;
    char **texts[] = {&left.name,     &left.folder,  &left.ready.output, &left.ready.file,
                      &left.profiles, &left.format,  &left.remedy,       &left.fallback,
                      &url->text,     &url->address, &url->target};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        take_text(all, texts[i]);
    GStrv *lists[] = {&left.launch,  &left.attach, &left.system,     &left.export,
                      &left.version, &left.probe,  &left.environment};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autofree char *words = *lists[i] ? g_strjoinv("|", *lists[i]) : NULL;
        take_text(all, &(char *){words});
        *lists[i] = NULL;
    }
    GHashTable *counters = g_steal_pointer(&left.counters);
    g_autoptr(GList) names =
        counters ? g_list_sort(g_hash_table_get_keys(counters), (GCompareFunc)strcmp) : NULL;
    g_string_append(all, counters ? "names:\n" : "no names\n");
    for (const GList *name = names; name; name = name->next)
        g_string_append_printf(all, "%s: %s\n", (char *)name->data,
                               (char *)g_hash_table_lookup(counters, name->data));
    for (size_t i = 0; i < sizeof left; i++)
        g_string_append_printf(all, "%02x", ((const unsigned char *)&left)[i]);
    return g_string_free(all, FALSE);
}

static void expect_twins(const char *old_text, const char *new_text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Adapter) old = load_text(old_text, &error);
    g_autoptr(Adapter) new = old ? load_text(new_text, &error) : NULL;
    if (!old || !new) {
        fail_msg("%s\ngave: %s", old ? new_text : old_text, error->message);
        return;
    }
    g_autofree char *of_old = describe(old), *of_new = describe(new);
    assert_string_equal(of_old, of_new);
}

static void the_released_adapters_have_twins(void **state G_GNUC_UNUSED)
{
    static const char *const rows[][2] = {
        {RELEASED "5f29282/adapter.yaml", "project/harness/suite/tests/twins/adapter.yaml"},
        {RELEASED "5f29282/agent.yaml", "project/harness/suite/tests/twins/agent.yaml"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *old = NULL, *new = NULL;
        assert_true(g_file_get_contents(rows[i][0], &old, NULL, NULL));
        assert_true(g_file_get_contents(rows[i][1], &new, NULL, NULL));
        expect_twins(old, new);
    }
}

static void older_keys_mean_the_same_alone_and_over_a_bundled_adapter(void **state G_GNUC_UNUSED)
{
    static const char *const rows[][2] = {
        {LAUNCH "counters: {url: samples.lost}", LAUNCH "counters: {names: {url: samples.lost}}"},
        {LAUNCH "counters: {}", LAUNCH "counters: {names: {}}"},
        {LAUNCH "hz: {ask: 5}\nmax_hz: 9", LAUNCH "hz: {ask: 5, max: 9}"},
        {LAUNCH "hz: &same 7\nwarmup_ms: *same\nmax_hz: *same",
         LAUNCH "hz: {ask: 7, max: 7}\nwarmup_ms: 7"},
        {AGENT "hz: 5", AGENT "hz: {ask: 5, default: 20}"},
        {AGENT "default_hz: null", AGENT "hz: null"},
        {AGENT "learns_in_order: no", AGENT "profiles: {streams: true, in_order: false}"},
        {AGENT "runtime_warmup_ms: {go: 5, jvm: null}",
         AGENT "warmup_ms: {all: 300, go: 5, jvm: 0}"},
        {AGENT "counters: {a: samples.lost}",
         AGENT "counters: {names: {a: samples.lost}, lag_ms: 2250}"},
        {AGENT "counters_from: {url: 'http://localhost/'}",
         AGENT "counters: {url: 'http://localhost/', lag_ms: 0}"},
        {AGENT "counters_from: null", AGENT "counters: {url: null, lag_ms: null}"},
        {AGENT "remedy: Ask.\nfallback: adapter.yaml",
         AGENT "probe: {remedy: Ask., fallback: adapter.yaml}"},
        {SAMPLY "profiles: null\nexport: [p]", SAMPLY "profiles: {files: null, export: [p]}"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        expect_twins(rows[i][0], rows[i][1]);
}

static void todays_keys_extend_a_file_with_older_ones(void **state G_GNUC_UNUSED)
{
    g_autoptr(Adapter) adapter = load_text("extends: " RELEASED "5f29282/adapter.yaml\n"
                                           "hz: {ask: 5}\nprofiles: {format: null}\nprobe: [p]",
                                           NULL);
    assert_non_null(adapter);
    assert_int_equal(adapter->hz.ask, 5);
    assert_int_equal(adapter->hz.max, 1999);
    assert_null(adapter->format);
    assert_string_equal(adapter->export[0], "cat");
    assert_string_equal(adapter->remedy, "Run it as root.");
    assert_null(adapter->fallback);
}

static void errors_give_the_line_and_the_key_as_it_is_written(void **state G_GNUC_UNUSED)
{
    static const char *const rows[][2] = {
        {LAUNCH "hz: 5\nmax_hz: fast", ":3: 'max_hz' must be a whole number"},
        {LAUNCH "hz: 5\ndefault_hz: 2000000", ":3: default_hz: the rate"},
        {LAUNCH "format: folded\nlearns_in_order: true", ":3: learns_in_order: it needs `streams`"},
        {LAUNCH "counters:\n  a: samples.lsot", ":3: we have no counter"},
        {LAUNCH "counters_from: {lag_ms: 5}", ":2: counters_from takes {url: URL}"},
        {LAUNCH "runtime_warmup_ms: 5", ":2: 'runtime_warmup_ms' must be a map"},
        {LAUNCH "runtime_warmup_ms:\n  go: soon", ":3: 'go' must be a whole number"},
        {LAUNCH "hz: &same {}\nmax_hz: *same", ":3: 'max_hz' must be a whole number"},
        {AGENT "max_hz: null", ":2: 'max_hz' is not inherited"},
        {LAUNCH "max_hz: 5\nhz: {max: 5}",
         ":2: 'max_hz' is the older spelling of 'max' under 'hz', which line 3 gives too"},
        {LAUNCH "warmup_ms: {go: 5}\nruntime_warmup_ms: {go: 6}",
         ":3: 'runtime_warmup_ms' is the older spelling of 'go'"},
        {AGENT "counters: {url: 'http://localhost/'}\ncounters_from: {url: 'http://localhost/'}",
         ":3: 'counters_from' is the older spelling of 'url'"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(load_text(rows[i][0], &error));
        if (!strstr(error->message, rows[i][1]))
            fail_msg("%s gave: %s", rows[i][0], error->message);
    }
}

int main(void)
{
    runtime_admit_strangers();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_released_adapters_have_twins),
        cmocka_unit_test(older_keys_mean_the_same_alone_and_over_a_bundled_adapter),
        cmocka_unit_test(todays_keys_extend_a_file_with_older_ones),
        cmocka_unit_test(errors_give_the_line_and_the_key_as_it_is_written),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
