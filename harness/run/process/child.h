// A program that the harness started, in a session of its own, and its output.
#pragma once

#include "harness/run/process/supervisor.h"

typedef struct {
    char *const *argv;
    char *const *environment; // NULL for ours
    const char *log_path;     // its output is appended here, up to a limit; may be NULL
    const char *stdout_path;  // if set, its standard output goes here instead, whole
    const char *awaited_text; // see child_said_awaited_text; may be NULL
    const char *cgroup;       // it starts in this one; may be NULL
} ChildSpec;

typedef struct Child Child;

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

// The same, and from now on its end goes unnoticed.
void child_abandon(Child *child);

// Also its session and its process group.
pid_t child_pid(const Child *child);

bool child_has_ended(const Child *child);
bool child_succeeded(const Child *child);

// Whether it died of this signal, or is a shell that reports so.
bool child_died_of(const Child *child, int signal_number);

// "exited with status 3", or "was killed by SIGSEGV"; NULL if it has not ended. Borrowed.
const char *child_end(const Child *child);

bool child_said_awaited_text(const Child *child);

// What has gone to `stdout_path` so far.
uint64_t child_data_bytes(const Child *child);

// The size of its log if that had to be cut; else 0.
uint64_t child_flood_bytes(const Child *child);

// `name` stands for the child in the error.
bool child_output_was_saved(const Child *child, const char *name, GError **error);

// The last few kilobytes of its log, and its last lines as log_excerpt gives them. Free them.
char *child_output(const Child *child);
char *child_last_lines(const Child *child);
