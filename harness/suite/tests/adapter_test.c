// Adapter files, and the placeholders in their commands.
#include "harness/suite/adapter.h"

#include <glib/gstdio.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static Adapter *load_text(const char *text, GError **error)
{
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp("adapter-XXXXXX.yaml", &path, NULL), NULL);
    assert_true(g_file_set_contents(path, text, -1, NULL));
    Adapter *adapter = adapter_load(path, error);
    g_unlink(path);
    return adapter;
}

static void reads_keys_and_defaults(void **state)
{
    (void)state;
    g_autoptr(Adapter) adapter = load_text("name: mine\n"
                                           "launch: [p, '{counters}', '{command}']\n"
                                           "attach: [p, '--pid={pid}']\n"
                                           "ready: {output: up}\n"
                                           "stop: sigterm\n"
                                           "lacks: [static]\n"
                                           "counters: {names: {theirs: samples.lost}}\n",
                                           NULL);
    assert_non_null(adapter);
    assert_int_equal(adapter_modes(adapter), MODE_LAUNCH | MODE_ATTACH);
    assert_int_equal(adapter->stop_signal, SIGTERM);
    assert_int_equal(adapter->hz.ask, 997);
    assert_int_equal(adapter_lacks(adapter, MODE_LAUNCH), ABILITY_STATIC);
    assert_int_equal(adapter_lacks(adapter, MODE_ATTACH), ABILITY_STATIC | ABILITY_COUNTERS);
    assert_string_equal(g_hash_table_lookup(adapter->counters, "theirs"), "samples.lost");
}

#define LAUNCH "launch: [p, '{command}']\n"

static void errors_give_the_line_and_the_cause(void **state)
{
    (void)state;
    static const struct {
        const char *text, *place, *cause;
    } rows[] = {
        {"name: x\n", ":1:", "at least one of launch"},
        {"name: x\nlaunch: p {command}\n", ":2:", "list of arguments"},
        {"launch:\n  - p\n  - {command}\n", ":3:", "put quotes around"},
        {"name: x\nlaunch: [p]\n", ":2:", "must hold {command}"},
        {"launch: [p, '{command}', '{pid}']\n", ":1:", "{pid} has no value here"},
        {LAUNCH "profiles: {export: [p, '{dri}']}\n", ":2:", "did you mean {dir}"},
        {LAUNCH "attach: [p, '{pid}']\n", ":2:", "needs `ready`"},
        {LAUNCH "ready: started\n", ":2:", "ready takes"},
        {LAUNCH "stop: PLEASE\n", ":2:", "no signal 'PLEASE'"},
        {LAUNCH "hz: 0\n", ":2:", "from 1 to"},
        {LAUNCH "profiles:\n  format: flame\n", ":3:", "no format 'flame'"},
        {LAUNCH "lacks: [statik]\n", ":2:", "static"},
        {LAUNCH "counters:\n  names:\n    samples.lost: theirs\n", ":4:", "goes on the left"},
        {LAUNCH "profiles: {streams: maybe}\n", ":2:", "'streams' must be true or false"},
        {LAUNCH "profiles: {export: ['{interpreter}']}\n",
         ":2:", "{interpreter} has no value here"},
        {LAUNCH "environment:\n\tA: b\n", ":3:", "indented with a tab"},
        {LAUNCH "environment:\n\u00a0\u00a0A: b\n", ":3:", "no-break space"},
        {LAUNCH "hz:\u00a099\nname: x\n", ":2:", "no-break space"},
        {"name:\u00a0x\n", ":1:", "no-break space"},
        {LAUNCH "hz: fast\n", ":2:", "'hz' must be a whole number"},
        {LAUNCH "hz:\n  ask: 5\n  max: 2000000\n", ":4:", "max: the rate"},
        {LAUNCH "hz: {most: 5}\n", ":2:", "ask, max, default"},
        {LAUNCH "profiles: {profile}\n", ":2:", "put quotes around"},
        {LAUNCH "counters: {lag_ms: 5}\n", ":2:", "needs `url`"},
        {LAUNCH "counters: {ulr: 'http://localhost/'}\n", ":2:", "'url'"},
        {LAUNCH "probe: ls\n", ":2:", "probe takes a list"},
        {LAUNCH "warmup: 5\n", ":2:", "warmup_ms"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(load_text(rows[i].text, &error));
        if (!strstr(error->message, rows[i].place) || !strstr(error->message, rows[i].cause))
            fail_msg("%s gave: %s", rows[i].text, error->message);
    }
}

static void fills_placeholders_once_and_leaves_other_braces(void **state)
{
    (void)state;
    g_auto(PlaceholderValues) values = {.command = (char *[]){"/a b/w", "-x", NULL}};
    values.text[PLACEHOLDER_DIR] = g_strdup("/odd/{hz}");
    values.text[PLACEHOLDER_HZ] = g_strdup("99");
    char *words[] = {"{dir}/f", "hz:{hz} { n++ } ${hz}", "{command}", "exec {command}", NULL};
    assert_true(placeholders_check(words, ~0U, NULL));

    g_auto(GStrv) filled = placeholders_fill(words, &values);
    g_autofree char *joined = g_strjoinv("|", filled);
    assert_string_equal(joined, "/odd/{hz}/f|hz:99 { n++ } ${hz}|/a b/w|-x|exec '/a b/w' -x");
}

static void the_interval_follows_the_rate_and_the_peers_their_setting(void **state)
{
    (void)state;
    g_autoptr(Adapter) adapter =
        load_text("launch: [p, '{interval_ns}', '{interval_us}', '{peers}', '{command}']\n"
                  "hz: 249\n",
                  NULL);
    g_setenv("FLAMETEST_PEERS", "/some/where/", true);
    Sampling sampling = adapter_sampling(adapter, 0);
    g_auto(PlaceholderValues) values = adapter_placeholder_values(adapter, &sampling);
    g_auto(GStrv) filled = placeholders_fill(adapter->launch, &values);
    g_autofree char *joined = g_strjoinv(" ", filled);
    assert_string_equal(joined, "p 4016064 4016 /some/where {command}");
}

static void a_flag_takes_each_of_yamls_words(void **state)
{
    (void)state;
    const char *words[] = {"false", "true", "False", "True", "NO", "yes", "off", "On", "n", "Y"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        g_autofree char *text =
            g_strconcat("system: [p]\nready: {output: up}\nprofiles:\n  streams: ", words[i], NULL);
        g_autoptr(Adapter) adapter = load_text(text, NULL);
        assert_non_null(adapter);
        assert_int_equal(adapter->streams, i % 2);
    }
}

static void the_environment_gets_values_and_keeps_a_runtimes_own_braces(void **state)
{
    (void)state;
    g_autoptr(Adapter) adapter =
        load_text(LAUNCH "environment: {OUT: '{tmp}/{hz}=trace-{pid}-{time}', NONE: ''}\n", NULL);
    Sampling sampling = adapter_sampling(adapter, 0);
    g_auto(PlaceholderValues) values = adapter_placeholder_values(adapter, &sampling);
    values.text[PLACEHOLDER_TMP] = g_strdup("/t");
    values.text[PLACEHOLDER_PID] = g_strdup("7");
    g_auto(GStrv) environment = adapter_add_environment(adapter, &values, NULL);
    assert_string_equal(environment[0], "OUT=/t/997=trace-{pid}-{time}");
    assert_string_equal(environment[1], "NONE=");
}

static void times_stretch_by_a_fraction_and_do_not_overflow(void **state)
{
    (void)state;
    g_autoptr(Adapter) adapter = load_text(
        LAUNCH "profiles: {drain_ms: 30}\nwarmup_ms: {all: 100, go: 200, jvm: 2000000000}", NULL);
    adapter_stretch_times(adapter, 1.5);
    assert_int_equal(adapter->warmup_ms, 150);
    assert_int_equal(adapter->drain_ms, 45);
    assert_int_equal(adapter->runtime_warmup_ms[runtime_find("go")->index], 300);
    assert_int_equal(adapter->runtime_warmup_ms[runtime_find("jvm")->index], G_MAXINT);
}

int main(void)
{
    runtime_add("go");
    runtime_add("jvm");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_keys_and_defaults),
        cmocka_unit_test(errors_give_the_line_and_the_cause),
        cmocka_unit_test(fills_placeholders_once_and_leaves_other_braces),
        cmocka_unit_test(the_interval_follows_the_rate_and_the_peers_their_setting),
        cmocka_unit_test(a_flag_takes_each_of_yamls_words),
        cmocka_unit_test(the_environment_gets_values_and_keeps_a_runtimes_own_braces),
        cmocka_unit_test(times_stretch_by_a_fraction_and_do_not_overflow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
