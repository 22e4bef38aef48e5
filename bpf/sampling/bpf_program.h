// The BPF program of bpf/sampler.bpf.c, loaded into the kernel.
#pragma once

#include "bpf/shared.h"
#include "lib/error.h"

#include <stdint.h>

typedef struct {
    GHashTable *loaded;
    int fork_hook_fd, spare_hook_fd;
    struct shared_state *shared;
    int take_sample_fd, records_fd, gaps_fd, missed_fd, interpreters_fd, sent_code_fd;
} BpfProgram;

// With a `cgroup_fd` other than -1 it samples that cgroup, and else the pids that it is given.
BpfProgram *bpf_program_load(size_t ring_size, int cgroup_fd, GError **error);
void bpf_program_free(BpfProgram *program);

void bpf_program_follow(BpfProgram *program, pid_t pid);

// For a KernelNamer whose context is the program.
const char *bpf_program_name_kernel_address(void *context, uint64_t address);

// Whether a kernel of this release (as from uname) has all that the program uses.
bool bpf_program_runs_on(const char *release);
