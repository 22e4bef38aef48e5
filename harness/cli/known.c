#include "harness/cli/known.h"

#include "harness/run/setup/machine.h"

#include <unistd.h>

Baseline *known_open(const char *name_or_path, bool to_update, const Suite *suite, GError **error)
{
    Baseline *baseline =
        (to_update ? baseline_open_to_update : baseline_open)(name_or_path, suite, error);
    if (!baseline)
        return NULL;
    g_autoptr(RunResult) here = run_result_new();
    machine_describe(here);
    g_autofree char *features = machine_processor_features();
    g_autofree char *processor =
        g_strjoin(" ", here->processor ? here->processor : "", features, NULL);
    baseline_set_fact(baseline, "processor", processor);
    baseline_set_fact(baseline, "architecture", here->architecture);
    baseline_set_fact(baseline, "kernel", here->kernel);
    baseline_set_fact(baseline, "compiler", here->compiler);
    baseline_set_fact(baseline, "user", geteuid() == 0 ? "root" : "other");
    return baseline;
}
