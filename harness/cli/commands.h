// The subcommands. Each takes the arguments from its own name on, and returns the exit code.
#pragma once

#include "harness/model/exit_code.h"
#include "lib/error.h"

int command_list(int argc, char **argv);
int command_run(int argc, char **argv);
int command_hunt(int argc, char **argv);
int command_verify(int argc, char **argv);
int command_show(int argc, char **argv);
int command_report(int argc, char **argv);
int command_diff(int argc, char **argv);
int command_doctor(int argc, char **argv);

// Parses the options of a subcommand and leaves the other arguments in `argv`, from index 1.
// `usage` follows the options in --help, as in "PROFILE"; `summary` says what the command does.
bool command_parse(int *argc, char ***argv, const char *usage, const char *summary,
                   const GOptionEntry *options, GError **error);

// Prints the error and returns EXIT_USAGE.
int command_fail(const GError *error);

// Fails if `output` is the results of one of the runs, each a folder or a file.
bool command_check_output(const char *output, char *const *runs, GError **error);
