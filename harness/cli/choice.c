#include "harness/cli/choice.h"

#include "harness/run/profiler/probe.h"
#include "lib/text.h"

#include <stdio.h>

// A baseline describes one profiler, and a bisection follows one.
static bool is_left_open(const RunOptions *options)
{
    return !options->profiler && !options->baseline && !options->bisect && !options->dry_run;
}

char *choice_bundled_baseline(const RunOptions *options)
{
    g_auto(GStrv) names = adapter_bundled_names();
    if (!options->profiler || !g_strv_contains((const char *const *)names, options->profiler))
        return NULL;
    g_autofree char *path = adapter_bundled_path(options->profiler, ".baseline");
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}

bool choice_make(Supervisor *supervisor, RunOptions *options, Adapter **adapter)
{
    const Adapter *first = *adapter;
    if (!is_left_open(options) || !first->fallback)
        return false;
    // The probe's advice to name the fallback would be beside the point here.
    Adapter alone = *first;
    alone.fallback = NULL;
    g_autoptr(GError) cause = NULL;
    Sampling sampling = adapter_sampling(first, options->hz);
    if (probe_can_run(supervisor, &alone, &sampling, &cause))
        return true;

    RunOptions other = *options;
    other.profiler = first->fallback;
    g_autoptr(Adapter) second = run_options_adapter(&other, NULL);
    // The run is confined by now, or not.
    if (!second || second->confinement != first->confinement)
        return false;
    sampling = adapter_sampling(second, options->hz);
    if (!probe_can_run(supervisor, second, &sampling, NULL))
        return false;
    options->profiler = g_strdup(first->fallback);
    options->baseline = choice_bundled_baseline(options);
    g_autofree char *notice = g_strdup_printf(
        "%s cannot run here: %s\nUsing %s instead%s, since no --profiler was given.\n", first->name,
        cause->message, second->name, options->baseline ? ", with its bundled baseline" : "");
    g_autofree char *printable = text_printable_lines(notice);
    fputs(printable, stderr);
    adapter_free(*adapter);
    *adapter = g_steal_pointer(&second);
    return true;
}
