// Disassembles the workload's routines: where each instruction leads, which addresses it takes,
// and what kind of frame it makes.
#pragma once

#include "harness/code/image.h"

// Fills in the instructions of each routine that has a function, and adds to that one's traits.
// A function that cannot be decoded becomes opaque.
void decode_routines(const Image *image);
