// Takes tasks from nothing to their verdicts, round after round. A batch is one task, or in system
// mode all those that share a run of the profiler.
#pragma once

#include "harness/model/result.h"
#include "harness/run/process/supervisor.h"
#include "harness/run/setup/settings.h"

typedef struct {
    const RunSettings *settings;
    const RunFolders *folders;
    GPtrArray *tasks;          // of Task, borrowed, all with the same mode
    unsigned number;           // no other batch of the run has it
    Calibration *calibrations; // of that mode, by Runtime; a control that has company fills its own
} Batch;

typedef struct {
    void (*began)(const char *running, void *data); // with each recording
    void (*decided)(guint task_index, const CaseResult *result, void *data);
    void *data;
} BatchListener;

// After an interruption, the tasks that are not yet decided get no call.
void batch_run(const Batch *batch, Supervisor *supervisor, const BatchListener *listener);
