// Runs batches, several at a time, each in a worker process. A worker adopts all that its batch
// starts, and ends it even if the run itself is killed. One that has reported all its results, or
// whose workload hangs, leaves its job to the next batch, unless there is only one job.
#pragma once

#include "harness/run/batch.h"

typedef struct {
    // Takes `result` over.
    void (*finished)(const Task *task, CaseResult *result, void *data);
    // `running` lists what is being worked on now.
    void (*changed)(const char *running, void *data);
    // Whether there is no point in going on.
    bool (*gives_up)(void *data);
    void *data;
} PoolListener;

// Every task of every Batch is reported as finished, unless the supervisor is interrupted or the
// listener gives up.
void pool_run(Supervisor *supervisor, const GPtrArray *batches, unsigned jobs,
              const PoolListener *listener);
