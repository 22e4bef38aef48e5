// flametest report: the results of several runs as one matrix.
#include "harness/cli/commands.h"
#include "harness/model/results_json.h"
#include "harness/report/render.h"
#include "lib/files.h"
#include "lib/text.h"

#include <stdio.h>

typedef GString *(*Renderer)(const Matrix *matrix);

static const struct {
    const char *suffix;
    Renderer render;
} formats[] = {
    {".html", render_html},
    {".htm", render_html},
    {".md", render_markdown},
    {".markdown", render_markdown},
};

static Renderer renderer_for(const char *path, GError **error)
{
    g_autofree char *name = g_ascii_strdown(path, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (g_str_has_suffix(name, formats[i].suffix))
            return formats[i].render;
    }
    error_input(error, "--out %s: the name must end in .html or .md, which chooses the format",
                path);
    return NULL;
}

static Matrix *load_matrix(char **paths, size_t count, GPtrArray *runs, GError **error)
{
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(Source));
    for (size_t i = 0; i < count; i++) {
        RunResult *run = results_json_load(paths[i], error);
        if (!run)
            return NULL;
        g_ptr_array_add(runs, run);
        g_array_append_vals(sources, &(Source){run, paths[i], 0}, 1);
    }
    return matrix_new((const Source *)sources->data, count);
}

static bool write_reports(const Matrix *matrix, char **paths, GError **error)
{
    for (; *paths; paths++) {
        g_autoptr(GString) text = renderer_for(*paths, NULL)(matrix);
        if (!files_replace(*paths, text->str, text->len, error))
            return false;
        g_autofree char *shown = text_printable(*paths);
        guint cases = matrix->ids->len, columns = matrix->columns->len;
        printf("Wrote %s: %u case%s, %u column%s\n", shown, cases, cases == 1 ? "" : "s", columns,
               columns == 1 ? "" : "s");
    }
    return true;
}

static bool check_usage(int argc, char **argv, char **outputs, GError **error)
{
    if (argc < 2)
        return error_input(error, "name at least one folder that 'flametest run --out' wrote; "
                                  "see 'flametest report --help'");
    if (!outputs)
        return error_input(error, "say where the report goes: --out FILE.html or --out FILE.md");
    for (; *outputs; outputs++) {
        if (!renderer_for(*outputs, error) || !command_check_output(*outputs, argv + 1, error))
            return false;
    }
    return true;
}

int command_report(int argc, char **argv)
{
    g_auto(GStrv) outputs = NULL;
    const GOptionEntry options[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME_ARRAY, &outputs,
         "Write FILE.html, a page that works offline, or FILE.md; may be repeated", "FILE"},
        {0},
    };
    g_autoptr(GError) error = NULL;
    if (!command_parse(
            &argc, &argv, "RUN_DIR...",
            "Writes the results of runs as a matrix of cases by profilers, versions or\n"
            "kernels. The shards of a run share a column. Exits 1 if their samples\n"
            "together show a fault that none showed alone, and 3 if a shard is missing,\n"
            "a run was interrupted, or a case has no verdict.",
            options, &error) ||
        !check_usage(argc, argv, outputs, &error))
        return command_fail(error);

    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_result_free);
    g_autoptr(Matrix) matrix = load_matrix(argv + 1, argc - 1, runs, &error);
    if (!matrix || !write_reports(matrix, outputs, &error))
        return command_fail(error);
    for (guint i = 0; i < matrix->warnings->len; i++) {
        g_autofree char *warning = text_printable(matrix->warnings->pdata[i]);
        fprintf(stderr, "flametest: warning: %s\n", warning);
    }
    if (matrix->fails_only_when_merged)
        return EXIT_FAILED;
    for (guint i = 0; i < matrix->columns->len; i++)
        if (((const Column *)matrix->columns->pdata[i])->lacks_verdict)
            return EXIT_NO_VERDICT;
    return EXIT_PASSED;
}
