// flametest show: any profile as folded stacks, the way the judge sees it.
#include "harness/cli/commands.h"
#include "harness/formats/formats.h"
#include "lib/write_folded.h"

#include <stdio.h>

int command_show(int argc, char **argv)
{
    g_autofree char *names = g_strjoinv(", ", (char **)formats_names());
    g_autofree char *format_help = g_strdup_printf("Do not detect the format: %s", names);
    g_autofree char *format = NULL;
    const GOptionEntry entries[] = {
        {"format", 0, 0, G_OPTION_ARG_STRING, &format, format_help, "NAME"},
        {0},
    };
    g_autoptr(GError) error = NULL;
    if (!command_parse(
            &argc, &argv, "PROFILE",
            "Prints a profile as folded stacks: the root first, then the number of "
            "samples.\nPROFILE may be compressed with gzip or zstd; - is standard input.",
            entries, &error))
        return command_fail(error);
    if (argc != 2) {
        error_input(&error, "show takes one PROFILE; see 'flametest show --help'");
        return command_fail(error);
    }

    g_autoptr(Profile) profile =
        formats_read_profile(argv[1], &(ReadOptions){.format = format}, &error);
    if (!profile)
        return command_fail(error);
    g_autoptr(GString) text = write_folded(profile, FOLDED_PLAIN);
    fwrite(text->str, 1, text->len, stdout);
    return EXIT_PASSED;
}
