// The formats. Each has a test on the first bytes of a file, and a reader.
#pragma once

#include "harness/formats/formats.h"
#include "harness/formats/reader.h"

enum {
    DETECTION_BYTES = 1 << 18
};

bool folded_detect(Bytes head);
bool folded_read(Reader *reader);

bool perf_script_detect(Bytes head);
bool perf_script_read(Reader *reader);

bool pprof_detect(Bytes head);
bool pprof_read(Reader *reader);

// What formats_read_profile() and formats_read_counters() do once the file is open. They take
// `input`. `path` is NULL if the input has no files beside it.
Profile *formats_read_profile_from(Input *input, const char *path, const ReadOptions *options,
                                   GError **error);
Counters *formats_read_counters_from(Input *input, GHashTable *name_map, GError **error);
