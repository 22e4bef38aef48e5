// Notices what the machine does to a workload while it works: steal time, a cgroup's CPU limit, a
// pause, and the kernel's limit on perf events.
#pragma once

#include "harness/model/events.h"
#include "harness/run/process/supervisor.h"

typedef struct StallWatch StallWatch;

StallWatch *stall_watch_start(Supervisor *supervisor);

// What has happened since the start.
Stall stall_watch_read(StallWatch *watch);

void stall_watch_free(StallWatch *watch);

// kernel.perf_event_max_sample_rate, or 0 if the kernel has none.
double stall_perf_rate_limit(void);

// From the text of /proc/stat: a double for each processor, its steal time in seconds. Free it.
GArray *stall_parse_steal(const char *text);

// Adds the throttling that the text of a cgroup's cpu.stat shows, in version 1 or 2.
void stall_add_throttling(Stall *stall, const char *text);
