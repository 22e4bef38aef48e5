// The flametest command: picks the subcommand.
#include "harness/cli/commands.h"
#include "lib/text.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} commands[] = {
    {"list", command_list, "List the cases"},
    {"run", command_run, "Run cases under a profiler and judge it"},
    {"hunt", command_hunt, "Look for new bugs of a profiler in generated programs"},
    {"verify", command_verify, "Judge a profile that you recorded yourself"},
    {"show", command_show, "Print a profile as folded stacks"},
    {"report", command_report, "Write the results of runs as a matrix, in HTML or Markdown"},
    {"diff", command_diff, "List the checks and costs that changed between two runs"},
    {"doctor", command_doctor, "Say what this machine allows, or test an adapter step by step"},
    {NULL, NULL, NULL},
};

static void print_usage(FILE *out)
{
    fputs("Usage: flametest COMMAND [ARGUMENT...]\n\n"
          "A regression suite for Linux CPU profilers.\n\nCommands:\n",
          out);
    for (size_t i = 0; commands[i].name; i++)
        fprintf(out, "  %-8s %s\n", commands[i].name, commands[i].summary);
    fputs("\n'flametest COMMAND --help' lists a command's options; --version prints the version.\n",
          out);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[1])) {
        print_usage(stdout);
        return EXIT_PASSED;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("flametest " FLAMETEST_VERSION);
        return EXIT_PASSED;
    }
    const char *names[G_N_ELEMENTS(commands)] = {NULL};
    for (size_t i = 0; commands[i].name; i++) {
        if (strcmp(argv[1], commands[i].name) == 0)
            return commands[i].run(argc - 1, argv + 1);
        names[i] = commands[i].name;
    }
    g_autoptr(GError) error = NULL;
    error_input(&error, "there is no command '%s'; did you mean '%s'? See 'flametest --help'",
                argv[1], text_nearest(argv[1], names));
    return command_fail(error);
}

int main(int argc, char **argv)
{
    // Only the character set: numbers in our files must not follow the locale.
    setlocale(LC_CTYPE, "C.UTF-8");
    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        // The write that failed may be long past, and errno with it. One more brings it back.
        g_autoptr(GError) error = NULL;
        if (write(STDOUT_FILENO, "\n", 1) < 0)
            error_system(&error, "cannot write to standard output");
        else
            error_input(&error, "could not write all of the standard output");
        return command_fail(error);
    }
    return status;
}
