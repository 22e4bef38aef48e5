// What is special about a program in Rust: the standard library is linked into it.
#pragma once

#include "harness/code/image.h"

bool rust_is_language_of(const Image *image);

// Whether this unit is of the standard library as it was shipped, which is not read.
bool rust_unit_is_shipped(Dwarf_Die *unit);

// Call it once all functions are defined and all pointers noted.
void rust_note_traits(Code *code);
