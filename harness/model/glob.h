// Globs with `*` and `?` only. GPatternSpec would need valid UTF-8, which names from a profile may
// not be, and fnmatch gives a meaning to the brackets that C++ and Rust names hold.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Whether the glob matches all of the first `length` bytes of `text`.
bool glob_matches(const char *glob, const char *text, size_t length);
