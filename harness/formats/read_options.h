// How a profile is to be read.
#pragma once

#include <stdbool.h>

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
    double period_ns;            // for a profile that gives CPU times but no period; 0 if unknown
    const char *only_names;      // if a format has names, look up only those that start like this
    ReturnAddresses return_addresses;
} ReadOptions;
