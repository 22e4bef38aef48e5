// The files that a run leaves in its folder.
#include "harness/report/report.h"
#include "harness/report/results_json.h"
#include "lib/files.h"

static const struct {
    const char *name;
    GString *(*render)(const RunResult *run);
} files[] = {
    {RESULTS_FILE, results_json_render},
};

bool report_write_run(const RunResult *run, const char *folder, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_build_filename(folder, files[i].name, NULL);
        g_autoptr(GString) text = files[i].render(run);
        if (!files_replace(path, text->str, text->len, error))
            return false;
    }
    return true;
}
