// A whole run: the control, then the selected cases.
#pragma once

#include "harness/model/result.h"
#include "harness/run/settings.h"
#include "harness/run/supervisor.h"

typedef struct {
    void (*finished)(CaseResult *result, void *data);
    void (*progress)(unsigned done, unsigned total, const char *running, void *data);
    void *data;
} RunListener;

// The mode in which a case would run, or 0 if there is none.
Mode run_choose_mode(const RunSettings *settings, const Case *entry);

// Adds the results to `run_result`, in the order of `cases` with the control first. After an
// interruption it adds those that it has. It is an error only if the run cannot begin.
bool run_cases(Supervisor *supervisor, const RunSettings *settings, const Case *control,
               const GPtrArray *cases, const RunListener *listener, RunResult *run_result,
               GError **error);
