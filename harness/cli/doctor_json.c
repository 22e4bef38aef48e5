#include "harness/cli/doctor_json.h"

#include "harness/cli/commands.h"
#include "harness/run/profiler/probe.h"

#include <jansson.h>

static json_t *text_or_null(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

static json_t *list_of_bits(const char *const *names, unsigned bits)
{
    json_t *list = json_array();
    for (unsigned i = 0; names[i]; i++)
        if (bits >> i & 1)
            json_array_append_new(list, json_string(names[i]));
    return list;
}

// Returns false if it was probed and cannot run.
static bool append_adapter(json_t *list, Supervisor *supervisor, const Adapter *adapter)
{
    json_t *entry =
        json_pack("{s:o, s:o, s:o, s:o, s:i}", "name", text_or_null(adapter->name), "modes",
                  list_of_bits(mode_names, adapter_modes(adapter)), "runtimes",
                  list_of_bits(runtime_names(), adapter->runtimes), "lacks",
                  list_of_bits(ability_names, adapter->lacks), "hz", (int)adapter->hz.ask);
    json_array_append_new(list, entry);
    if (!supervisor)
        return true;
    g_autoptr(GError) error = NULL;
    Sampling sampling = adapter_sampling(adapter, 0);
    bool can_run = probe_can_run(supervisor, adapter, &sampling, &error);
    g_autofree char *version = can_run ? probe_version(supervisor, adapter, &sampling) : NULL;
    json_object_set_new(entry, "can_run", json_boolean(can_run));
    json_object_set_new(entry, "problem", text_or_null(can_run ? NULL : error->message));
    json_object_set_new(entry, "version", text_or_null(version));
    return can_run;
}

static bool is_interrupted(Supervisor *supervisor)
{
    return supervisor && supervisor_interruption(supervisor);
}

int doctor_print_json(Supervisor *supervisor, const Adapter *adapter)
{
    json_t *list = json_array();
    json_auto_t *answer = json_pack("{s:o}", "adapters", list);
    bool can_run = !adapter || append_adapter(list, supervisor, adapter);
    g_auto(GStrv) names = adapter ? NULL : adapter_bundled_names();
    for (char **name = names; name && *name && !is_interrupted(supervisor); name++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Adapter) bundled = adapter_load(*name, &error);
        if (!bundled)
            return command_fail(error);
        append_adapter(list, supervisor, bundled);
    }
    // A probe that was cut short says nothing.
    if (!is_interrupted(supervisor)) {
        json_dumpf(answer, stdout, JSON_INDENT(1));
        putchar('\n');
    }
    return can_run ? EXIT_PASSED : EXIT_NO_VERDICT;
}
