// What the name that a profiler gives a frame really says.
#pragma once

#include "lib/profile.h"

// Sets the frame's function from `name`, which may be NULL and is changed in place: without
// decoration, and NULL if it only stands for an address. Sets the flags that the name, the module
// or the address imply. A module that only the name gives is kept in `room`.
void frame_names_clean(Frame *frame, char *name, Module *room);
