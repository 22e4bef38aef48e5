#include "harness/run/profiler/probe.h"

#include "harness/run/process/confinement.h"
#include "harness/run/profiler/profiler.h"

#include <string.h>

static const Patience probe_patience = {.idle_seconds = 10, .busy_seconds = 60};

static bool run_command(Supervisor *supervisor, const Adapter *adapter, const Sampling *sampling,
                        char *const *words, char **output, GError **error)
{
    g_auto(PlaceholderValues) values = adapter_placeholder_values(adapter, sampling);
    g_auto(GStrv) command = placeholders_fill(words, &values);
    g_auto(GStrv) environment = profiler_environment();
    ChildSpec spec = {.argv = command, .environment = environment};
    return watchdog_run(supervisor, &spec, probe_patience, 1, output, error);
}

bool probe_can_run(Supervisor *supervisor, const Adapter *adapter, const Sampling *sampling,
                   GError **error)
{
    if (!confinement_check(adapter, error))
        return false;
    g_autoptr(GError) cause = NULL;
    if (!adapter->probe || run_command(supervisor, adapter, sampling, adapter->probe, NULL, &cause))
        return true;
    g_autoptr(GString) message = g_string_new(cause->message);
    if (adapter->remedy)
        g_string_append_printf(message, "\n%s", adapter->remedy);
    if (adapter->fallback)
        g_string_append_printf(message, "\nTo judge another in its place, give --profiler %s.",
                               adapter->fallback);
    return error_input(error, "%s", message->str);
}

char *probe_version(Supervisor *supervisor, const Adapter *adapter, const Sampling *sampling)
{
    char *output = NULL;
    if (!adapter->version ||
        !run_command(supervisor, adapter, sampling, adapter->version, &output, NULL))
        return NULL;
    g_strchug(output)[strcspn(output, "\r\n")] = '\0';
    return output;
}
