// The command that flametest-record launches. It is forked first and held, so that it inherits
// nothing that the profiler sets up, and is sampled from its first instruction.
#pragma once

#include "lib/error.h"

#include <sys/types.h>

typedef struct {
    pid_t pid;   // 0 if there is none, or it has been reaped
    int gate_fd; // -1 once it is released
} Command;

bool command_fork(Command *command, char **words, GError **error);

// False if the program could not be run. The child then says so and exits 127 or 126, as in a
// shell.
bool command_release(Command *command);

// Reaps it, after sending it `signal` if it still runs, and SIGKILL if that is not enough. A held
// command never runs. Returns its status as a shell would give it; 0 if there is no command.
int command_end(Command *command, int signal);
