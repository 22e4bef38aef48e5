// What one process holds and has used, from /proc. A process that is gone has nothing.
#pragma once

#include <glib.h>
#include <stdbool.h>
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

// The same with its live descendants. It leaves out those whose pids are in `others`, which may be
// NULL, and their descendants.
double footprint_family_cpu_seconds(pid_t pid, GHashTable *others);

typedef struct {
    pid_t tid;
    double cpu_seconds, queued_seconds;
    double sleeps, preemptions; // how often it has left a processor, and been taken off one
    bool is_runnable;
} ThreadTimes;

// Appends a ThreadTimes for each of its threads, the main one first.
void footprint_list_threads(pid_t pid, GArray *threads);

// The text of its memory map. Free it.
char *footprint_maps(pid_t pid);

// Appends a pid_t for each child of its threads.
void footprint_list_children(pid_t pid, GArray *pids);
