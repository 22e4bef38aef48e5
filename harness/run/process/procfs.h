// What /proc says about the processes that a run started.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t id, parent, session;
    char state;
    double cpu_seconds, reaped_cpu_seconds; // its own, and that of the children that it has reaped
} TaskStat;

// From the text of a stat file.
bool procfs_parse_stat(const char *text, TaskStat *stat);

// The number on the line that starts with `key`, as in a status file; 0 if there is none.
double procfs_number(const char *text, const char *key);

// The time that this process has waited for a processor.
double procfs_own_queued_seconds(void);

typedef struct {
    double cpu_seconds;    // of its processes and of the children that they have reaped
    double queued_seconds; // that its live threads have waited for a processor
    bool runnable;         // a thread runs, waits for a processor or waits for a disk
    bool stopped;          // a thread is stopped by a signal or a tracer
} SessionUsage;

SessionUsage procfs_session_usage(pid_t session);

// Whether a thread of the process runs, or waits for a processor or a disk.
bool procfs_is_runnable(pid_t pid);

// The pids of this process's children, zombies too. Free the array.
GArray *procfs_children(void);

// The descendant of this process that calls itself `own_pid`, perhaps in a pid namespace; or 0.
pid_t procfs_find_descendant(pid_t own_pid);
