// Reading what profilers write. A file that is cut short, of an unknown format or not a CPU
// profile is an error that gives the place of the fault; no reader returns half a profile.
#pragma once

#include "lib/counters.h"
#include "lib/error.h"
#include "lib/input/input.h"
#include "lib/profile.h"

// What a profiler gives as the address of a caller.
typedef enum {
    RETURN_ADDRESSES_UNKNOWN,
    RETURN_ADDRESSES_AS_IS,
    RETURN_ADDRESSES_MINUS_ONE,
} ReturnAddresses;

typedef struct {
    const char *format;          // one of formats_names(); NULL to detect it by content
    bool name_addresses;         // the profiler lacks `names`, so look its unnamed frames up
    const char *const *binaries; // files to search by build id or base name; may be NULL
    bool keep_off_cpu;           // also count the samples that a profile marks as asleep
    bool keep_thread_frames;     // a folded stack's root stays a frame if it stands for the thread
    double hz;                   // for a profile that gives CPU times but no period; 0 if unknown
    const char *only_names;      // if a format has names, look up only those that start like this
    ReturnAddresses return_addresses;
} ReadOptions;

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
