// A profile as a gzipped pprof file, with the labels pid, tid and thread_name.
#pragma once

#include "lib/profile.h"

// `start_ns` is since the epoch; either time may be 0 if unknown. The caller frees the result.
GBytes *write_pprof(const Profile *profile, int64_t start_ns, int64_t duration_ns);
