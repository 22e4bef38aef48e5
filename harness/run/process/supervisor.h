// A process's one event loop. It adopts every orphan below it, so that nothing which it starts can
// escape, and it turns SIGINT, SIGTERM, SIGHUP and SIGPIPE into an orderly end.
#pragma once

#include "lib/error.h"

#include <stdint.h>
#include <sys/types.h>

typedef struct Supervisor Supervisor;

// Filled in when a child has been reaped.
typedef struct {
    bool ended;
    int status; // as from wait()
} ChildEnd;

// What a child used, together with the children that it had reaped.
typedef struct {
    pid_t pid;
    double cpu_seconds, peak_resident_bytes;
} Reaped;

Supervisor *supervisor_new(GError **error);

// Ends every descendant first.
void supervisor_free(Supervisor *supervisor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Supervisor, supervisor_free)

// For a child between fork and exec: gives it the signal handling and limits of a fresh process.
void supervisor_restore_defaults(void);

// Calls `readable` whenever `fd` is, until supervisor_unwatch.
void supervisor_watch(Supervisor *supervisor, int fd, void (*readable)(void *data), void *data);

// Calls `tick` at this interval. Returns a descriptor for supervisor_unwatch.
int supervisor_every(Supervisor *supervisor, unsigned interval_ms, void (*tick)(void *data),
                     void *data);

// Stops watching `*fd`, closes it and sets it to -1, unless it is that already.
void supervisor_unwatch(Supervisor *supervisor, int *fd);

// `end` is filled in when the child ends, unless supervisor_forget comes first.
void supervisor_expect(Supervisor *supervisor, pid_t child, ChildEnd *end);
void supervisor_forget(Supervisor *supervisor, const ChildEnd *end);

// From now on appends a Reaped to `list` for each child that it reaps. NULL ends that.
void supervisor_list_reaped(Supervisor *supervisor, GArray *list);

#define NO_DEADLINE INT64_MAX

// Waits for something to happen, or for a time of g_get_monotonic_time(). False once interrupted.
bool supervisor_wait(Supervisor *supervisor, int64_t deadline_us);

// The signal that interrupted it, or 0.
int supervisor_interruption(const Supervisor *supervisor);

// Kills and reaps all descendants. Returns how many were still alive.
unsigned supervisor_end_all(Supervisor *supervisor);
