// Reads the file PROGRAM.calls, which the build of a workload in another language leaves.
#pragma once

#include "harness/model/graph.h"
#include "lib/error.h"

Graph *graph_file_read(const char *path, GError **error);

// The same of its text. `path` is for messages.
Graph *graph_file_parse(const char *text, const char *path, GError **error);
