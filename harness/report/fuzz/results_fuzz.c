// results.json, and the reports that are made from whatever it held.
#include "harness/model/results_json.h"
#include "harness/report/render.h"
#include "lib/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *path = fuzz_file(RESULTS_FILE, data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(RunResult) run = results_json_load(path, &error);
    fuzz_check_outcome(run, error);
    if (run) {
        g_string_free(results_json_render(run), true);
        g_string_free(render_tap(run), true);
        g_string_free(render_junit(run), true);
    }
    return 0;
}
