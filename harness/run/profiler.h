// One run of the profiler under test: its command, its readiness, how it ended and what it wrote.
#pragma once

#include "harness/run/watchdog.h"
#include "harness/suite/adapter.h"
#include "lib/counters.h"
#include "lib/profile.h"

typedef struct {
    Supervisor *supervisor;
    const Adapter *adapter;
    Mode mode;
    double timeout_factor;
    PlaceholderValues values;
    GStrv command;
    Child *child;
    int file_watch; // wakes the loop when the folder of `ready: {file: ...}` changes
    int64_t started_us;
    bool was_told_to_stop;
} Profiler;

// The placeholders' values for a profiler that writes into `folder`, but for {command} and {pid}.
PlaceholderValues profiler_placeholder_values(const Adapter *adapter, const char *folder,
                                              const char *temp, const char *cgroup);

// Whether the profile is what the profiler itself prints.
bool profiler_writes_to_stdout(const Adapter *adapter, Mode mode);

// Our environment, with our own commands on PATH. Free it.
GStrv profiler_environment(void);

// Takes `values` over.
Profiler *profiler_new(Supervisor *supervisor, const Adapter *adapter, Mode mode,
                       PlaceholderValues values, double timeout_factor);
void profiler_free(Profiler *profiler);

bool profiler_start(Profiler *profiler, GError **error);

// If it is not, `*wake_us` is lowered to the end of a delay that is still running.
bool profiler_is_ready(const Profiler *profiler, int64_t *wake_us);

// "print 'started'", for "it did not ...". Free it.
char *profiler_describe_readiness(const Profiler *profiler);

// The adapter's `timeout_ms`, or else the default.
Patience profiler_patience(const Profiler *profiler);

int profiler_stop_signal(const Profiler *profiler);
void profiler_stop(Profiler *profiler);

// Whether it has ended in some other way than with status 0 or by the signal that we sent.
bool profiler_has_failed(const Profiler *profiler);

// False if it is clear that there is no profile yet.
bool profiler_may_have_written(const Profiler *profiler);

bool profiler_export(Profiler *profiler, GError **error);

// `binaries` may name the addresses of a profiler that lacks `names`.
Profile *profiler_read_profile(const Profiler *profiler, const char *const *binaries,
                               GError **error);

// A profiler that wrote no file has no counters, which is no error.
Counters *profiler_read_counters(const Profiler *profiler, GError **error);

// Its command and the end of its output. Free it.
char *profiler_log(const Profiler *profiler);
