// The files that a run leaves in its folder.
#include "harness/model/results_json.h"
#include "harness/report/render.h"
#include "harness/report/report.h"
#include "lib/files.h"

static GString *render_own_page(const RunResult *run)
{
    g_autoptr(Matrix) matrix = matrix_new(&(Source){.run = run}, 1);
    return render_html(matrix);
}

static const struct {
    const char *name;
    GString *(*render)(const RunResult *run);
} files[] = {
    {RESULTS_FILE, results_json_render},
    {"results.tap", render_tap},
    {"junit.xml", render_junit},
    {"report.html", render_own_page},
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
