// gzip and zstd, undone as the bytes are read.
#pragma once

#include "lib/input/input.h"

// Takes `input`, and returns a stream of its content: itself, if it is not compressed.
Input *compression_unwrap(Input *input);

bool compression_detect(Bytes head);
