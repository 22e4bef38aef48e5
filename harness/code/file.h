#pragma once

#include "harness/code/image.h"
#include "harness/model/code_file.h"

// `image` is an ELF file that was opened at `path`.
CodeFile *file_of_image(const Image *image, const char *path);
