// Names for the frames of a profiler that sends only addresses.
#pragma once

#include "harness/formats/reader.h"

// Replaces the reader's profile by one in which each unnamed frame that a file on this machine
// covers has its name, and the calls that are inlined there.
bool naming_apply(Reader *reader);
