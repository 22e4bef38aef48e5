// Places in the source, as profiles give them.
#pragma once

#include "lib/profile.h"

// Whether the frame has this line, and no other file than the one with this base name. Folders
// are not compared, since compilers and profilers both rewrite them.
bool frame_is_at(const Frame *frame, const char *file, uint32_t line);

// Whether the profiler itself gave a line to any user frame of these Stacks.
bool stacks_have_lines(const GPtrArray *stacks);
