// What the fuzz targets share.
#pragma once

#include <glib.h>
#include <stddef.h>
#include <stdint.h>

// Each target defines it, and libFuzzer calls it with each input.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Writes a file of this name in a private folder that goes at exit. The caller frees the path.
char *fuzz_file(const char *name, const uint8_t *data, size_t size);

// A parser either gives a result or says why not. Aborts if it did both or neither.
void fuzz_check_outcome(const void *result, const GError *error);
