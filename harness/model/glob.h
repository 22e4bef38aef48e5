// Globs with `*` and `?` only. GLib's need valid UTF-8, which names from a profile may not be.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Whether the glob matches all of the first `length` bytes of `text`.
bool glob_matches(const char *glob, const char *text, size_t length);
