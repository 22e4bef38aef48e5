// What /proc says about the processes that a run started.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    double cpu_seconds;    // of its processes and of the children that they have reaped
    double queued_seconds; // that its live threads have waited for a processor
    bool runnable;         // a thread runs, waits for a processor or waits for a disk
    bool stopped;          // a thread is stopped by a signal or a tracer
} SessionUsage;

SessionUsage procfs_session_usage(pid_t session);

// The pids of this process's children, zombies too. Free the array.
GArray *procfs_children(void);

// The descendant of this process that calls itself `own_pid`, perhaps in a pid namespace; or 0.
pid_t procfs_find_descendant(pid_t own_pid);
