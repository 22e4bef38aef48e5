// Places in the source, as profiles give them.
#pragma once

#include "lib/profile.h"

// Whether the frame has this line, and no other file than the one with this base name. Folders
// are not compared, since compilers and profilers both rewrite them.
bool frame_is_at(const Frame *frame, const char *file, uint32_t line);

// Whether the profiler itself gave any frame a line. Every format that has lines lets it give none.
bool profile_has_lines(const Profile *profile);
