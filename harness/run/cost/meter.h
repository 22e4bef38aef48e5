// Measures what the profiler's processes cost in one recording. They are all that descend from us
// and are not a workload's.
#pragma once

#include "harness/model/costs.h"
#include "harness/run/profiler/profiler.h"
#include "harness/run/workload/targets.h"

typedef struct Meter Meter;

// It borrows what it is given.
Meter *meter_new(Supervisor *supervisor, const Targets *targets, const Profiler *profiler,
                 double period_ns);
void meter_free(Meter *meter);

// In this order: before the recording starts anything, around the work, and when the workloads have
// been abandoned and reaped. `may_be_inside` has it measure the workloads too.
void meter_begin(Meter *meter, bool may_be_inside);
void meter_begin_work(Meter *meter);
void meter_end_work(Meter *meter);
void meter_finish(Meter *meter);

// For a child of ours that is neither the profiler nor a workload.
void meter_leave_out(Meter *meter, pid_t pid);

// The CPU time that the profiler has used so far is not to count.
void meter_leave_out_past(Meter *meter);

// Takes a reading for a workload that waits at a checkpoint, once the profiler has caught up with
// it, and lets it go on. Returns when to call again at the latest.
int64_t meter_serve_checkpoints(Meter *meter);

// For the workload that has this index. Borrowed.
Usage meter_usage(const Meter *meter, unsigned index);
