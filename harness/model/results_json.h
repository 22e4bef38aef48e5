// results.json: all that is known about a run.
#pragma once

#include "harness/model/result.h"
#include "lib/error.h"

#include <jansson.h>

#define RESULTS_FILE "results.json"

// One entry of "cases" in results.json, and back; nothing is lost either way. `origin` names the
// source in an error.
json_t *results_json_from_case(const CaseResult *result);
CaseResult *results_json_to_case(const json_t *json, const char *origin, GError **error);

json_t *results_json_from_run(const RunResult *run);
RunResult *results_json_to_run(const json_t *json, const char *origin, GError **error);

// The text of the file. The caller frees it.
GString *results_json_render(const RunResult *run);

// `path` is a run's folder, or the file itself.
RunResult *results_json_load(const char *path, GError **error);
