// Reading a file that a person wrote.
#pragma once

#include "lib/error.h"

// All of a small text file as UTF-8 with "\n" line ends, whatever encoding, byte order mark and
// line ends it was saved with. A file of more than `limit_bytes` is an error.
char *text_file_read(const char *path, size_t limit_bytes, GError **error);
