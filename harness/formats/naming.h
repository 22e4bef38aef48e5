// Names for the frames of a profiler that sends only addresses.
#pragma once

#include "harness/formats/reader.h"

// What a format's addresses count from.
typedef enum {
    ADDRESS_IN_MAPPING,   // in the module's range if it has one; else the ELF virtual address
    ADDRESS_IN_FILE,      // an offset in the file; or where a program that is not PIE runs
    ADDRESS_AT_RUN_TIME,  // with no map, so of use only in a program that is not PIE
    ADDRESS_FROM_SEGMENT, // from the first loaded segment
} AddressKind;

// Replaces the reader's profile by one in which each unnamed frame that a file on this machine
// covers has its name, and the calls that are inlined there.
bool naming_apply(Reader *reader, AddressKind kind);
