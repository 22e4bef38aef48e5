// flametest diff: what changed between two runs.
#include "harness/cli/commands.h"
#include "harness/model/results_json.h"
#include "harness/report/changes.h"
#include "harness/report/markdown.h"
#include "harness/report/verdict_gaps.h"
#include "lib/files.h"

#include <stdio.h>

// A folder with no results of its own stands for the shards in the folders inside it.
static GStrv find_results(const char *path)
{
    g_autofree char *own = g_build_filename(path, RESULTS_FILE, NULL);
    g_auto(GStrv) shards = files_glob(path, "*/" RESULTS_FILE);
    if (*shards && !g_file_test(own, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&shards);
    return g_strdupv((char *[]){(char *)path, NULL});
}

static bool check_out(const char *out, const char *path, GError **error)
{
    g_auto(GStrv) files = find_results(path);
    return command_check_output(out, files, error);
}

static bool load_side(const char *path, unsigned group, GArray *sources, GPtrArray *runs,
                      GError **error)
{
    g_auto(GStrv) files = find_results(path);
    for (char **file = files; *file; file++) {
        RunResult *run = results_json_load(*file, error);
        if (!run)
            return false;
        g_ptr_array_add(runs, run);
        g_array_append_vals(sources, &(Source){run, path, group}, 1);
    }
    return true;
}

static Matrix *load_matrix(char **paths, GPtrArray *runs, GError **error)
{
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(Source));
    if (!load_side(paths[0], 0, sources, runs, error) ||
        !load_side(paths[1], 1, sources, runs, error))
        return NULL;
    g_autoptr(Matrix) matrix = matrix_new((const Source *)sources->data, sources->len);
    if (matrix->columns->len == 2)
        return g_steal_pointer(&matrix);
    const Column *second = matrix->columns->pdata[1];
    error_input(error, "%s holds runs that are not the shards of one run; name one of them",
                g_array_index(second->sources, Source, 0).group == 0 ? paths[0] : paths[1]);
    return NULL;
}

static bool share_a_verdict(const Matrix *matrix)
{
    for (guint i = 0; i < matrix->ids->len; i++)
        if (verdict_gaps_is_judged(matrix->columns->pdata[0], matrix->ids->pdata[i]) &&
            verdict_gaps_is_judged(matrix->columns->pdata[1], matrix->ids->pdata[i]))
            return true;
    return false;
}

// A gap in the older run matters only where the newer fails, which is among the changes.
static ExitCode conclude(Matrix *matrix, const GPtrArray *changes)
{
    const Column *newer = matrix->columns->pdata[1];
    bool is_comparable = share_a_verdict(matrix);
    if (!is_comparable)
        g_ptr_array_add(matrix->warnings, g_strdup("no case was judged in both runs"));
    ExitCode code = changes_exit_code(changes);
    return code == EXIT_PASSED && (!is_comparable || newer->lacks_verdict) ? EXIT_NO_VERDICT : code;
}

static GString *render(const Matrix *matrix, const GPtrArray *changes, ExitCode code)
{
    static const char *const verdicts[] = {[EXIT_PASSED] = "✅ no regression",
                                           [EXIT_FAILED] = "❌ regressed",
                                           [EXIT_NO_VERDICT] = "❓ no verdict on some checks"};
    GString *page = g_string_new(NULL);
    g_string_printf(page, "### flametest: %s\n\nFrom ", verdicts[code]);
    markdown_text(page, ((const Column *)matrix->columns->pdata[0])->label);
    g_string_append(page, " to ");
    markdown_text(page, ((const Column *)matrix->columns->pdata[1])->label);
    g_string_append(page, ".\n");
    for (guint i = 0; i < matrix->warnings->len; i++) {
        g_string_append(page, "\n> **Warning:** ");
        markdown_text(page, matrix->warnings->pdata[i]);
        g_string_append_c(page, '\n');
    }
    markdown_changes(page, changes);
    return page;
}

int command_diff(int argc, char **argv)
{
    g_autofree char *out = NULL;
    const GOptionEntry options[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &out, "Write the Markdown to FILE as well", "FILE"},
        {0},
    };
    g_autoptr(GError) error = NULL;
    if (command_parse(&argc, &argv, "OLD NEW",
                      "Lists, as Markdown, the checks and costs that changed between two runs.\n"
                      "Exits 1 if a check regressed or lost its support, and 3 if one could\n"
                      "have done so unseen, as when the newer run is broken or lacks cases.",
                      options, &error) &&
        argc != 3)
        error_input(&error, "name two folders that 'flametest run --out' wrote, the older first; "
                            "see 'flametest diff --help'");
    for (int i = 1; out && !error && i < argc; i++)
        check_out(out, argv[i], &error);
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_result_free);
    g_autoptr(Matrix) matrix = error ? NULL : load_matrix(argv + 1, runs, &error);
    if (!matrix)
        return command_fail(error);

    g_autoptr(GPtrArray) changes =
        changes_between(matrix, matrix->columns->pdata[0], matrix->columns->pdata[1]);
    ExitCode code = conclude(matrix, changes);
    g_autoptr(GString) page = render(matrix, changes, code);
    fputs(page->str, stdout);
    if (out && !files_replace(out, page->str, page->len, &error))
        return command_fail(error);
    return code;
}
