// pprof's drop_frames and keep_frames, by which a profiler disowns frames such as its handler's.
#pragma once

#include "harness/formats/reader.h"

typedef struct {
    GRegex *drop, *keep; // NULL if the profile has none
    GHashTable *dropped; // a set of Frame
} PprofPruning;

void pprof_pruning_clear(PprofPruning *pruning);

// Sets `regex` to what matches a whole name, or to NULL if `pattern` is empty.
bool pprof_pruning_compile(Reader *reader, const char *pattern, GRegex **regex);

// Call it for each frame, with its function's name as the profile has it, or NULL.
void pprof_pruning_note(PprofPruning *pruning, const Frame *frame, const char *name);

// Takes the outermost dropped frame, and all that it calls, off `frames`, which has the leaf first.
void pprof_pruning_apply(const PprofPruning *pruning, GPtrArray *frames);
