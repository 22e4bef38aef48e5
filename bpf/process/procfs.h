// What /proc says about a process. Once a leader has exited, /proc/PID shows no mappings, no files
// and no root, but /proc/TID of any live thread does.
#pragma once

#include "lib/error.h"

#include <stdint.h>
#include <sys/types.h>

typedef struct {
    uint64_t device, inode; // as the kernel reports them for a mapping; inode 0 for no file
    uint32_t generation;    // tells files apart that had the same inode; 0 if unknown
} FileId;

// A line of /proc/PID/maps, or the news of a new mapping.
typedef struct {
    uint64_t start, end, offset;
    FileId file;
    bool is_executable;
    const char *path; // borrowed; "" for anonymous memory
    uint64_t time_ns; // when it was mapped, by the monotonic clock; 0 if unknown
} Region;

bool region_is_anonymous(const Region *region);

typedef void RegionVisitor(void *context, const Region *region);

// Changes `line`, into which the path then points.
bool procfs_parse_region(char *line, Region *region);

// Visits the regions in order. On false, errno says why.
bool procfs_read_regions(pid_t tid, RegionVisitor *visit, void *context);

// The numbers in a folder such as /proc or /proc/PID/task, as pid_t; none if it cannot be read.
GArray *procfs_list_ids(const char *folder);
GArray *procfs_list_threads(pid_t pid);

// A thread of the process that still has its address space: `guess` if it does; `pid` if none does.
pid_t procfs_live_thread(pid_t pid, pid_t guess);

// The content of /proc/TID/NAME, or NULL. The caller frees it.
char *procfs_read(pid_t tid, const char *name);

// The last number on the line of /proc/TID/status that has this key, or -1.
int64_t procfs_status_number(pid_t tid, const char *key);

// When the process started, by the wall clock and up to a tick early; 0 if that is not known.
int64_t procfs_start_us(pid_t pid);

// Whether the whole range could be read from the thread's address space.
bool procfs_read_memory(pid_t tid, uint64_t address, void *buffer, size_t size);

// Fails if /proc is missing or shows another pid namespace than ours.
bool procfs_check(GError **error);
