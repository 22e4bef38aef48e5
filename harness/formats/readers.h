// The formats. Each has a test on the first bytes of a file, and a reader.
#pragma once

#include "harness/formats/reader.h"
#include "lib/counters.h"

enum {
    DETECTION_BYTES = 1 << 18
};

bool austin_detect(Bytes head);
bool austin_read(Reader *reader);

bool bpftrace_detect(Bytes head);
bool bpftrace_read(Reader *reader); // its text, or its JSON

bool cpuprofile_detect(Bytes head);
bool cpuprofile_read(Reader *reader);

bool devtools_trace_detect(Bytes head);
bool devtools_trace_read(Reader *reader);

bool speedscope_detect(Bytes head);
bool speedscope_read(Reader *reader);

bool firefox_detect(Bytes head);
bool firefox_read(Reader *reader);

bool gperftools_detect(Bytes head);
bool gperftools_read(Reader *reader);

bool gprofng_detect(Bytes head);
bool gprofng_read(Reader *reader);

bool nettrace_detect(Bytes head);
bool nettrace_read(Reader *reader);

bool otlp_detect(Bytes head);
bool otlp_read(Reader *reader);
bool otlp_read_1_8(Reader *reader);
bool otlp_read_1_10(Reader *reader);

bool folded_detect(Bytes head);
bool folded_is_certain(Bytes head); // whatever else the names in it look like
bool folded_read(Reader *reader);
bool folded_read_with_threads(Reader *reader);

bool perf_script_detect(Bytes head);
bool perf_script_is_certain(Bytes head); // whatever the name of its first thread looks like
bool perf_script_read(Reader *reader);

bool pprof_detect(Bytes head);
bool pprof_read(Reader *reader);

// What formats_read_profile() and formats_read_counters() do once the file is open. They take
// `raw`. `path` is NULL if the input has no files beside it.
Profile *formats_read_profile_from(Input *raw, const char *path, const ReadOptions *options,
                                   GError **error);
Counters *formats_read_counters_from(Input *raw, GHashTable *name_map, GError **error);
