// Reading what profilers write. A file that is cut short, of an unknown format or not a CPU
// profile is an error that gives the place of the fault; no reader returns half a profile.
#pragma once

#include "harness/formats/read_options.h"
#include "lib/counters.h"
#include "lib/error.h"
#include "lib/input/input.h"
#include "lib/profile.h"

// The names of the formats, ending in NULL.
const char *const *formats_names(void);

// A frame that is named here has FRAME_NAMED_BY_US; `carries` still says what the file holds.
// `path` may be "-" for standard input. A file with nothing in it is a profile with no samples.
Profile *formats_read_profile(const char *path, const ReadOptions *options, GError **error);

// The same for bytes of the file at `path`. Messages call them `name`.
Profile *formats_read_profile_bytes(const char *name, Bytes bytes, const char *path,
                                    const ReadOptions *options, GError **error);

// Reads our JSON or Prometheus text. `name_map` takes a profiler's counter names to ours, both
// strings; it may be NULL.
Counters *formats_read_counters(const char *path, GHashTable *name_map, GError **error);
