// V8's CPU profile, which is a file of its own or a part of a trace.
#pragma once

#include "harness/formats/reader.h"

#include <jansson.h>

// Adds the samples of the profile `root`, as those of the process and thread of `owner`.
bool cpuprofile_add(Reader *reader, const json_t *root, Stack owner);
