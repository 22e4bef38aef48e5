// Tells a hung process from one that a busy machine is starving. Time counts against a session
// only while it is blocked or while it uses a processor, not while it waits for one.
#pragma once

#include "harness/run/process/child.h"
#include "harness/run/process/procfs.h"

typedef struct {
    double idle_seconds; // blocked or stopped
    double busy_seconds; // of CPU time
} Patience;

typedef enum {
    WATCH_FINE,
    WATCH_BLOCKED,
    WATCH_STOPPED,
    WATCH_SPINNING,
    WATCH_STALLED
} WatchVerdict;

typedef struct {
    Patience patience;
    bool endless; // it counts, but finds nothing wrong
    int64_t next_look_us;
    double idle_seconds, busy_seconds, all_seconds;
    double last_cpu_seconds; // negative before the first look
    double last_queued_seconds;
    uint64_t last_printed_bytes;
} Watchdog;

// Starts, or starts again. `factor` stretches the patience; 0 makes it endless.
void watchdog_start(Watchdog *watchdog, Patience patience, double factor);

// Does nothing until `next_look_us`.
WatchVerdict watchdog_look(Watchdog *watchdog, pid_t session);

// One look at a session that has this usage, `late_seconds` after the look was due.
WatchVerdict watchdog_count(Watchdog *watchdog, SessionUsage usage, double late_seconds);

// The same as watchdog_look for a child, which is not idle while more of its profile arrives.
WatchVerdict watchdog_look_at_child(Watchdog *watchdog, const Child *child);

// Whether it has been idle for most of the time that it may be.
bool watchdog_is_losing_patience(const Watchdog *watchdog);

// "it was blocked for 3 s". Free it.
char *watchdog_describe(const Watchdog *watchdog, WatchVerdict verdict);

// Runs a command to its end, or kills it when patience runs out. It is an error unless it exits 0;
// the message then has its last lines. `output` gets what it printed on success, unless it is NULL.
bool watchdog_run(Supervisor *supervisor, const ChildSpec *spec, Patience patience, double factor,
                  char **output, GError **error);
