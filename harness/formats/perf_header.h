// The first line of a sample in the output of `perf script`, with whichever columns -F chose:
//
//     comm [pid/]tid [cpu] misc time: period event: address symbol (module)
//
// A thread's name can look like any other column, so the line is read outward from the time or
// the event. Without those, the widths to which perf pads its numbers tell them apart.
#pragma once

#include "lib/input/scan.h"

typedef enum {
    PERF_COMM = 1 << 0,
    PERF_PID = 1 << 1,
    PERF_TID = 1 << 2,
    PERF_TIME = 1 << 3,
    PERF_PERIOD = 1 << 4,
    PERF_EVENT = 1 << 5,
    PERF_FRAME = 1 << 6,  // there are no call chains, and this line has the only frame
    PERF_RECORD = 1 << 7, // no sample, but a PERF_RECORD_ event
} PerfColumns;

typedef struct {
    unsigned columns; // PerfColumns
    char comm[128], event[128];
    int32_t pid, tid;
    uint64_t period;
    int64_t time_ns;
    size_t frame_start;
} PerfHeader;

// Any line parses: one that is no header has only a comm.
void perf_header_parse(const char *line, PerfHeader *header);
