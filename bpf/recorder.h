// Turns samples into a profile: unwinds each against its process's mappings, counts how that ended,
// and has its addresses named.
#pragma once

#include "bpf/output/namer.h"
#include "bpf/process/processes.h"
#include "bpf/script/weave.h"
#include "bpf/unwind/unwind.h"

typedef struct {
    pid_t pid, tid;
    const char *thread_name; // NULL for the name of its process
    unsigned flags;          // enum sample_flags
    ThreadState user;
    const uint64_t *kernel_frames; // the leaf first
    size_t kernel_depth;
    ScriptStack script;
} Sample;

typedef struct {
    bool error_frames, all_lines;
    KernelNamer kernel;
} RecorderOptions;

typedef struct Recorder Recorder;

// `processes` must outlive the result.
Recorder *recorder_new(Processes *processes, const RecorderOptions *options);
void recorder_free(Recorder *recorder);

// Returns the sample's user frames, valid until the next call.
const Unwound *recorder_add(Recorder *recorder, const Sample *sample);

ScriptFunctions *recorder_script_functions(const Recorder *recorder);

// No sample may follow. The profile lives as long as the recorder.
Profile *recorder_finish(Recorder *recorder);
