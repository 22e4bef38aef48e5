// Writing files so that a reader never sees half of one.
#pragma once

#include "lib/error.h"

// Replaces `path` in one step, or leaves it as it was. A symbolic link at `path` is followed only
// if we or root own it. A device or a pipe (/dev/stdout) is written to directly.
bool files_replace(const char *path, const void *data, size_t size, GError **error);

// Fails if the two paths lead to the same file, so that writing one would destroy the other.
bool files_check_apart(const char *output, const char *input, GError **error);

// Writes all of `data`, across short writes and signals. On false, errno says why.
bool files_write_all(int fd, const void *data, size_t size);

// Removes a folder and all in it, following no link and crossing no mount.
bool files_remove_tree(const char *path, GError **error);

// The paths that match a shell pattern, sorted. A relative pattern is taken from `folder`, whose
// own name is never read as a pattern. Free the list, which may be empty.
GStrv files_glob(const char *folder, const char *pattern);

// `path` as a pattern that matches only itself. Free it.
char *files_glob_escape(const char *path);
