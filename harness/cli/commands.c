#include "harness/cli/commands.h"

#include "harness/model/results_json.h"
#include "lib/files.h"
#include "lib/text.h"

#include <stdio.h>
#include <string.h>

// GLib leaves a "--" in place when an argument after it starts with a dash.
static void drop_separator(int *argc, char **argv)
{
    for (int i = 1; i < *argc; i++) {
        if (strcmp(argv[i], "--") == 0) {
            memmove(&argv[i], &argv[i + 1], (*argc - i) * sizeof *argv);
            --*argc;
            return;
        }
    }
}

bool command_parse(int *argc, char ***argv, const char *usage, const char *summary,
                   const GOptionEntry *options, GError **error)
{
    g_autofree char *name = g_strconcat("flametest ", (*argv)[0], NULL);
    g_set_prgname(name);
    g_autoptr(GOptionContext) context = g_option_context_new(usage);
    g_option_context_set_summary(context, summary);
    g_option_context_add_main_entries(context, options, NULL);

    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse(context, argc, argv, &cause))
        return error_input(error, "%s; see '%s --help'", cause->message, name);
    drop_separator(argc, *argv);
    return true;
}

int command_fail(const GError *error)
{
    g_autofree char *message = text_printable_lines(error->message);
    fprintf(stderr, "flametest: %s\n", message);
    return EXIT_USAGE;
}

bool command_check_output(const char *output, char *const *runs, GError **error)
{
    for (; *runs; runs++) {
        g_autofree char *results = g_build_filename(*runs, RESULTS_FILE, NULL);
        if (!files_check_apart(output, *runs, error) || !files_check_apart(output, results, error))
            return false;
    }
    return true;
}
