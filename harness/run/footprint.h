// What one process holds and has used, from /proc. A process that is gone has nothing.
#pragma once

#include <glib.h>
#include <sys/types.h>

typedef struct {
    double resident_bytes, peak_resident_bytes;
    double anonymous_bytes; // in memory or swapped out
    double descriptors;
} Footprint;

Footprint footprint_read(pid_t pid);

// The memory in the text of a status file.
Footprint footprint_parse_status(const char *text);

// Of its threads, and of the children that it has reaped.
double footprint_cpu_seconds(pid_t pid);

// The text of its memory map. Free it.
char *footprint_maps(pid_t pid);

// Appends a pid_t for each child of its threads.
void footprint_list_children(pid_t pid, GArray *pids);
