// Names for generated code, from the "START SIZE NAME" lines that a JIT appends to
// /tmp/perf-PID.map. Where entries overlap, the later one wins.
#pragma once

#include <glib.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct PerfMap PerfMap;

// The file need not exist yet. It is trusted only if it is a regular file, not a symbolic link,
// and belongs to `owner`. Once opened it stays open, so it outlives its path.
PerfMap *perf_map_new(const char *path, uid_t owner);
void perf_map_free(PerfMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PerfMap, perf_map_free)

// The name of the code at `address`, or NULL; it lives as long as `map`. Each call first reads
// what the file has gained, at the cost of a system call.
const char *perf_map_lookup(PerfMap *map, uint64_t address);
