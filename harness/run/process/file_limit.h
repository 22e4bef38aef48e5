// The size that no file of a child may pass, so that a runaway profiler does not fill the disk.
#pragma once

#include "lib/error.h"

#include <stdint.h>

// Our own limit, or the lower one of `ulimit -f`.
uint64_t file_limit_bytes(void);

// Applies it to this process.
void file_limit_impose(void);

// Sets an ERROR_LIMIT if a file under `folder` has reached it, and so is probably cut short.
bool file_limit_check(const char *folder, GError **error);

// The ERROR_LIMIT for `what`, which has reached it. Returns false.
bool file_limit_reached(const char *what, GError **error);
