// Names for generated code, from the "START SIZE NAME" lines that a JIT appends to
// /tmp/perf-PID.map.
#pragma once

#include "lib/symbols/code_names.h"

#include <glib.h>
#include <sys/types.h>

typedef struct PerfMap PerfMap;

// The file need not exist yet. It is trusted only if it is a regular file, not a symbolic link,
// belongs to `owner` or to root, and was written since its process started, at `start_us` of the
// wall clock. Once opened it stays open, so it outlives its path.
PerfMap *perf_map_new(const char *path, uid_t owner, int64_t start_us);
void perf_map_free(PerfMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PerfMap, perf_map_free)

// Reads what the file has gained, at the cost of a system call. The result lives as long as `map`.
const CodeNames *perf_map_read(PerfMap *map);
// The path and why it was not trusted at the last read, for the caller to free; or NULL.
char *perf_map_refusal(const PerfMap *map);
// Closes the file for good; the names stay.
void perf_map_close(PerfMap *map);
