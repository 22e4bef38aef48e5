// The library's insides: what all processes of a case share, in one mapping that outlives exec.
#pragma once

#include "flametest/workload.h"

#include <limits.h>
#include <stdatomic.h>

enum {
    FT_NAME_SIZE = 64,
    FT_MAX_ENTRIES = 128,
    FT_MAX_PROCESSES = 8192,
    FT_MAX_TIDS = 64
};

// The values are the exit codes.
typedef enum {
    FT_OK = 0,
    FT_HARMED = 1,
    FT_SKIPPED = 77,
    FT_BROKEN = 99
} FtStatus;

typedef struct {
    uint64_t cpu_ms, warmup_ms, hz, seed;
    bool wait;
    char truth[PATH_MAX], scratch[PATH_MAX], progress[PATH_MAX];
    char gate_out[PATH_MAX], gate_in[PATH_MAX];
    char resume[PATH_MAX];
} FtOptions;

// A phase or a fact.
typedef struct {
    char name[FT_NAME_SIZE];
    int64_t value;
    int64_t warmup_ns;
} FtEntry;

typedef struct {
    int count;
    FtEntry entries[FT_MAX_ENTRIES];
} FtTable;

typedef struct {
    atomic_uint progress; // first: the harness reads these four bytes from the file
    atomic_flag lock;
    FtOptions options;
    char id[2 * FT_NAME_SIZE], program[PATH_MAX];
    bool gate_passed, owns_scratch;
    uint64_t random_state;
    FtStatus status;
    char reason[512];
    int64_t warmup_ns;
    FtTable phases, facts;
    int tid_count, process_count, leftover_count;
    pid_t tids[FT_MAX_TIDS];
    struct {
        char role[FT_NAME_SIZE];
        pid_t pid;
    } processes[FT_MAX_PROCESSES];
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

// Ends this process if another one has ended the case.
void ft_end_if_over(void);

void ft_options_parse(FtOptions *options, const char *id, int argc, char **argv);
void ft_pass_gate(const char *name);
void ft_warm_up_process(void);
bool ft_truth_write(void);
void ft_truth_summarise(void);
void ft_threads_wait(void);
void ft_threads_forget(void);
void ft_children_release(void);
void ft_child_linger(void);
void ft_scratch_remove(void);
