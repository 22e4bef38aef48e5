// What all processes of a case share, in one mapping that outlives exec.
//
// A file of the library calls only those in the lines above its own:
//     options, state
//     truth, scratch
//     ending
//     gates, ledger, files, libraries, proc, unwinder
//     phases, gauge
//     threads
//     processes
//     course
#pragma once

#include "flametest/protocol.h"
#include "flametest/workload.h"
#include "options.h"

#include <stdatomic.h>

enum {
    FT_NAME_SIZE = 64,
    FT_MAX_ENTRIES = 128,
    FT_MAX_PROCESSES = 8192,
    FT_MAX_THREADS = 8192
};

// The values are the exit codes.
#define FT_STATUS_VALUE(identifier, name, exit_code) FT_##identifier = (exit_code),
typedef enum {
    FT_STATUSES(FT_STATUS_VALUE)
} FtStatus;

// A phase or a fact.
typedef struct {
    char name[FT_NAME_SIZE];
    int64_t value;
    int64_t warmup_ns, wall_ns;
    bool lacks_wall; // some of the phase was timed by the case, on the CPU clock alone
} FtEntry;

typedef struct {
    int count;
    FtEntry entries[FT_MAX_ENTRIES];
} FtTable;

// Both are 0 if it never came.
typedef struct {
    int64_t real_ns, monotonic_ns;
} FtMoment;

typedef struct {
    pid_t pid, tid;
    int64_t cpu_ns; // 0 until its work is done
} FtThread;

typedef struct {
    _Atomic FtProgress progress; // first: the harness reads it from the file
    atomic_flag lock;
    FtOptions options;
    char id[2 * FT_NAME_SIZE], program[PATH_MAX];
    bool gate_passed, owns_scratch, has_no_warm_up;
    uint64_t random_state;
    FtStatus status;
    char reason[512];
    int64_t warmup_ns;
    pid_t warmup_tid; // the thread that passed the gate
    int64_t program_mtime_ns;
    int64_t lifetime_cpu_ns;
    FtMoment started, attached, work_began, work_ended, finished;
    FtTable phases, facts;
    int tid_count, process_count, leftover_count;
    pid_t tids[FT_MAX_TIDS];
    struct {
        char role[FT_NAME_SIZE];
        pid_t pid;
    } processes[FT_MAX_PROCESSES];
    int thread_count; // may pass the limit
    FtThread threads[FT_MAX_THREADS];
} FtShared;

// What each process has for itself.
typedef struct {
    int shared_fd;
    int parent_link; // a socket to the parent; -1 in the main process
    pid_t pid;       // differs from getpid() in a child that ft_fork did not make
    char step[FT_NAME_SIZE];
} FtLocal;

extern FtShared *ft_shared;
extern FtLocal ft_local;

void ft_lock(void);
void ft_unlock(void);
bool ft_in_main_process(void);
