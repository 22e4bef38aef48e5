// A whole run: the controls, then the selected cases.
#pragma once

#include "harness/model/result.h"
#include "harness/run/process/supervisor.h"
#include "harness/run/setup/settings.h"

// Either function may be NULL.
typedef struct {
    void (*finished)(CaseResult *result, void *data);
    void (*progress)(unsigned done, unsigned total, const char *running, void *data);
    void *data;
} RunListener;

// Each runtime in use gets its control; `control` runs if there is none such. The results are in
// the order of `cases`, with the controls first; after an interruption, those that it has.
// It is an error only if the run cannot begin. The caller frees the result.
RunResult *runner_run(Supervisor *supervisor, const RunSettings *settings, const Case *control,
                      const GPtrArray *cases, const RunListener *listener, GError **error);
