// Finding and reading the files that a profiler has written. `values` are those of its command.
#pragma once

#include "harness/suite/adapter.h"
#include "lib/counters.h"
#include "lib/input/input.h"
#include "lib/profile.h"

// What `export` prints goes to this file of {dir}.
#define EXPORTED_FILE "exported"

// The pages of a profiler that serves its counters go to these.
#define COUNTERS_BEFORE_FILE "counters-before"
#define COUNTERS_AFTER_FILE "counters-after"

// The files that hold the profile. Free the list, which may be empty.
GStrv profiler_output_find(const Adapter *adapter, const PlaceholderValues *values);

bool profiler_output_exists(const Adapter *adapter, const PlaceholderValues *values);

// `binaries` may name the addresses of a profiler that lacks `names`. If it is NULL, none is named.
Profile *profiler_output_read(const Adapter *adapter, const Sampling *sampling,
                              const PlaceholderValues *values, const char *const *binaries,
                              GError **error);

// Reads bytes that a running profiler has added to a file, and names no address.
Profile *profiler_output_read_part(const Adapter *adapter, const char *path, Bytes part,
                                   GError **error);

// A profiler that wrote no file has no counters, which is no error.
Counters *profiler_output_read_counters(const Adapter *adapter, const PlaceholderValues *values,
                                        GError **error);
