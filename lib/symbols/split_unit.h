// The part of a unit that -gsplit-dwarf has left in a .dwo file or a .dwp package. Before 0.191
// libdw reads no package, so it is given a copy in which that part looks like an ordinary unit.
#pragma once

#include <elfutils/libdw.h>
#include <stdbool.h>

typedef struct SplitUnit SplitUnit;

// `skeleton` is the unit's entry in the program at `path`. NULL if it is no skeleton, or if no file
// has the rest.
SplitUnit *split_unit_open(Dwarf_Die *skeleton, const char *path);
void split_unit_close(SplitUnit *unit);

// Its lists of ranges count from 0 where they should count from the skeleton's lowest address, and
// its file numbers are those of the skeleton's line table.
Dwarf_Die split_unit_entry(const SplitUnit *unit);
