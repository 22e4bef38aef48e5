// Names addresses on a thread of its own, so that reading a large symbol table or DWARF never keeps
// samples waiting.
#pragma once

#include "bpf/process/elf_cache.h"
#include "bpf/process/generated_code.h"
#include "lib/profile.h"

// One address in one mapping.
typedef struct {
    Module module; // without a path if the address is in no mapping; its strings are borrowed
    uint64_t address;
    uint32_t flags;          // FRAME_KERNEL or FRAME_ERROR
    const char *function;    // if it is known without a look-up; interned
    const char *source_file; // with `line`, of a script's frame; interned
    uint32_t line;
    bool is_script;
    FileNames *file; // else where to look; the namer takes over this reference
    uint64_t file_address;
    GeneratedCode *named_at_end; // or else what to ask at the end; the namer takes this over too
    int64_t horizon_us;          // for that question

    // The result, once the namer has finished: the function, then the calls inlined into it.
    const Frame **frames;
    size_t frame_count;
} Location;

typedef struct {
    // NULL if there is none. The name need last only until the next call.
    const char *(*name)(void *context, uint64_t address);
    void *context;
} KernelNamer;

typedef struct Namer Namer;

// Frames go into `profile`, which nobody else may touch until namer_finish(). Unless `all_lines`,
// huge compressed DWARF is read only if the run is long enough for the cost not to matter.
Namer *namer_new(Profile *profile, KernelNamer kernel, bool all_lines);
void namer_free(Namer *namer);

// Queues a copy of the location, which lives as long as the namer.
const Location *namer_add(Namer *namer, const Location *location);

// Waits until all locations have their frames.
void namer_finish(Namer *namer);
