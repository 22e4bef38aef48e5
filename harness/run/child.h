// A program that the harness started, in a session of its own, and its output.
#pragma once

#include "harness/run/supervisor.h"

typedef struct {
    char *const *argv;
    char *const *environment; // NULL for ours
    const char *log_path;     // its output is appended here, up to a limit; may be NULL
    const char *stdout_path;  // if set, its standard output goes here instead, whole
    const char *awaited_text; // sets `said_awaited_text`; may be NULL
    const char *cgroup;       // it starts in this one; may be NULL
} ChildSpec;

typedef struct Child Child;

typedef struct {
    Child *child;
    int pipe, file;
    uint64_t size, limit;
    GString *tail;
} ChildOutput;

struct Child {
    Supervisor *supervisor;
    pid_t pid; // and its session and process group
    ChildEnd end;
    char *awaited_text;
    bool said_awaited_text;
    int write_errno;       // why its output could not be saved, or 0
    ChildOutput log, data; // `data` is what goes to `stdout_path`
};

// The error says so if the program is not installed.
Child *child_start(Supervisor *supervisor, const ChildSpec *spec, GError **error);
void child_free(Child *child);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Child, child_free)

// Signals its process group, as Ctrl-C would.
void child_signal(const Child *child, int number);

// Whether any process is left in its group.
bool child_group_lives(const Child *child);

// Takes in what is still in its pipes.
void child_read_rest(Child *child);

bool child_succeeded(const Child *child);

// "exited with status 3", or "was killed by SIGSEGV". Free it.
char *child_describe_end(const Child *child);

// The last few kilobytes of its log, and the last dozen lines of those. Free them.
char *child_output(const Child *child);
char *child_last_lines(const Child *child);
