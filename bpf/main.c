// flametest-record, the reference profiler.
#include "bpf/session.h"

#include <locale.h>
#include <stdio.h>

enum {
    EXIT_USAGE = 2
};

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    g_autoptr(GError) error = NULL;
    g_auto(Options) options;
    if (!options_parse(&options, argc, argv, &error)) {
        g_printerr("flametest-record: %s\nTry `flametest-record --help`.\n", error->message);
        return EXIT_USAGE;
    }
    if (options.only_version) {
        puts("flametest-record " FLAMETEST_VERSION);
        return EXIT_SUCCESS;
    }
    int status = EXIT_SUCCESS;
    if (options.only_check ? session_check(&options, &error)
                           : session_run(&options, &status, &error))
        return status;
    g_printerr("flametest-record: %s\n", error->message);
    return EXIT_FAILURE;
}
