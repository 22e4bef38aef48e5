// The ring buffers of perf events, one a CPU, read as a single stream in order of time.
#pragma once

#include "bpf/process/processes.h"

#include <linux/perf_event.h>

// What every sample starts with, and every other record ends with.
typedef struct {
    uint32_t pid, tid;
    uint64_t time_ns;
    uint64_t event_id;
} RecordStamp;

// The bodies of PERF_RECORD_MMAP2, _COMM, _FORK (and _EXIT) and _LOST.
typedef struct {
    uint32_t pid, tid;
    uint64_t start, size, offset;
    uint32_t major, minor;
    uint64_t inode, generation;
    uint32_t protection, flags;
    char path[];
} MappingNews;

typedef struct {
    uint32_t pid, tid;
    char name[];
} NameNews;

typedef struct {
    uint32_t pid, parent_pid, tid, parent_tid;
} ForkNews;

typedef struct {
    uint64_t event_id, count;
} LossNews;

typedef void RecordHandler(void *context, const struct perf_event_header *record, int cpu);

typedef struct PerfRings PerfRings;

uint64_t perf_now_ns(void);

// A software event that stamps its records with that clock.
struct perf_event_attr perf_attributes(uint64_t config);
// Makes it report forks, execs, names and executable mappings too.
void perf_ask_for_news(struct perf_event_attr *attributes);
// Passes such a record on; ignores others.
void perf_apply_news(Processes *processes, const struct perf_event_header *record);

// A descriptor, or -1 with errno.
int perf_open(struct perf_event_attr *attributes, pid_t pid, int cpu, unsigned long flags);

// Opens the event on every online CPU, with a ring of `size` bytes or as near to that as we may
// have. `ready_fd` is an epoll that is to watch them. NULL with errno on failure.
PerfRings *perf_rings_open(struct perf_event_attr *attributes, pid_t pid, size_t size,
                           int ready_fd);
void perf_rings_free(PerfRings *rings);

size_t perf_rings_count(const PerfRings *rings);
int perf_rings_cpu(const PerfRings *rings, size_t index);
int perf_rings_fd(const PerfRings *rings, size_t index);

// Hands over all records that are no later than `until_ns`.
void perf_rings_deliver(PerfRings *rings, uint64_t until_ns, RecordHandler *handle, void *context);
