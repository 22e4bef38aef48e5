#include "harness/cli/fallback.h"

#include "harness/run/probe.h"
#include "lib/text.h"

#include <stdio.h>

bool fallback_take(Supervisor *supervisor, RunOptions *options, Adapter **adapter,
                   const GError *cause)
{
    const Adapter *asked_for = *adapter;
    g_autofree char *name = g_strdup(asked_for->fallback);
    RunOptions other = *options;
    other.profiler = name;
    g_autoptr(Adapter) fallback = name ? run_options_adapter(&other, NULL) : NULL;
    // The run is confined by now, or not, and its cases are chosen.
    if (!fallback || fallback->confinement != asked_for->confinement ||
        fallback->default_hz != asked_for->default_hz || !probe_can_run(supervisor, fallback, NULL))
        return false;
    g_autofree char *notice = g_strdup_printf("%s cannot run here: %s\nUsing %s instead.\n",
                                              asked_for->name, cause->message, fallback->name);
    g_autofree char *printable = text_printable_lines(notice);
    fputs(printable, stderr);

    adapter_free(*adapter);
    *adapter = g_steal_pointer(&fallback);
    g_free(options->profiler);
    options->profiler = g_steal_pointer(&name);
    return true;
}
