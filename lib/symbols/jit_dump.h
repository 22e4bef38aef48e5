// Names for generated code, from the binary jit-PID.dump that a JIT writes for `perf inject`.
#pragma once

#include "lib/symbols/code_names.h"

#include <stdbool.h>

typedef struct JitDump JitDump;

// A JIT announces the file by mapping it as code.
bool jit_dump_is_its_name(const char *path);

// Takes the descriptor over.
JitDump *jit_dump_new(int fd);
void jit_dump_free(JitDump *dump);

// Reads what the file has gained. The result lives as long as `dump`.
const CodeNames *jit_dump_read(JitDump *dump);
// How many of those names had been given by this time of the monotonic clock; 0 if the JIT uses
// another clock.
uint64_t jit_dump_count_until(const JitDump *dump, int64_t time_us);
// Closes the file; the names stay.
void jit_dump_close(JitDump *dump);
