// A source of samples, and of the news of forks, execs and mappings that must go with them.
#pragma once

#include "bpf/recorder.h"

typedef struct {
    unsigned rate_hz;
    Processes *processes; // gets the news
    const Cgroup *cgroup; // if not NULL, all that runs in it is sampled
} SamplerSetup;

typedef struct Sampler Sampler;

typedef struct {
    const char *name;
    // On failure the error says what is missing and what to do. `setup` must outlive the result.
    Sampler *(*start)(const SamplerSetup *setup, GError **error);
    // Samples all threads of a process, and all threads and processes that they start.
    bool (*follow)(Sampler *sampler, pid_t pid, GError **error);
    // Delivers, in order of time, all that happened before the call.
    void (*drain)(Sampler *sampler, Recorder *recorder);
    void (*free)(Sampler *sampler);
    // After the last drain. NULL if a drain leaves `lost_samples` up to date.
    void (*count_last_losses)(Sampler *sampler);
} Backend;

// The start of each backend's own structure.
struct Sampler {
    const Backend *backend;
    int ready_fd; // readable when it is time to drain
    uint64_t lost_samples;
    KernelNamer kernel;
};

extern const Backend backend_bpf, backend_perf_event;
