// One run of the profiler under test: its command, its readiness and how it ended.
#pragma once

#include "harness/model/moment.h"
#include "harness/run/process/watchdog.h"
#include "harness/suite/adapter.h"

typedef struct Profiler Profiler;

// The placeholders' values for a profiler that writes into `folder`, but for {command} and {pid}.
PlaceholderValues profiler_placeholder_values(const Adapter *adapter, const Sampling *sampling,
                                              const char *folder, const char *temp,
                                              const char *cgroup);

// Whether the profile is what the profiler itself prints.
bool profiler_writes_to_stdout(const Adapter *adapter, Mode mode);

// Our environment, with our own commands on PATH. Free it.
GStrv profiler_environment(void);

// Takes `values` over.
Profiler *profiler_new(Supervisor *supervisor, const Adapter *adapter, Mode mode,
                       PlaceholderValues values, double timeout_factor);
void profiler_free(Profiler *profiler);

// Sets {pid}.
void profiler_set_pid(Profiler *profiler, pid_t pid);

// `workload` is {command}, and must outlive the profiler.
bool profiler_start(Profiler *profiler, GStrv workload, GError **error);

Moment profiler_start_time(const Profiler *profiler);

// These are borrowed. The first two are NULL until it is started.
const Child *profiler_child(const Profiler *profiler);
const char *profiler_command_line(const Profiler *profiler);
const PlaceholderValues *profiler_values(const Profiler *profiler);

// If it is not, `*wake_us` is lowered to the end of a delay that is still running.
bool profiler_is_ready(const Profiler *profiler, int64_t *wake_us);

// "print 'started'", for "it did not ...". Free it.
char *profiler_describe_readiness(const Profiler *profiler);

// A watchdog that has just started, with the adapter's `timeout_ms` or else the default.
Watchdog profiler_watchdog(const Profiler *profiler);

// When a workload last worked under it; long ago if none has.
void profiler_note_end_of_work(Profiler *profiler);
int64_t profiler_work_ended_us(const Profiler *profiler);

int profiler_stop_signal(const Profiler *profiler);
void profiler_stop(Profiler *profiler);
bool profiler_was_told_to_stop(const Profiler *profiler);

// Whether it has ended in some other way than with status 0 or by the signal that we sent.
bool profiler_has_failed(const Profiler *profiler);

// False if it is clear that there is no profile yet.
bool profiler_may_have_written(const Profiler *profiler);

bool profiler_export(Profiler *profiler, GError **error);

// Stops noticing its end: what we kill must not look as if it had died by itself.
void profiler_abandon(Profiler *profiler);

// Whether it has been started, and not abandoned.
bool profiler_is_followed(const Profiler *profiler);

// Its command and the end of its output, or NULL if it was not started. Free it.
char *profiler_log(const Profiler *profiler);
