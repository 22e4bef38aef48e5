// Opens DWARF for one purpose. Left to itself, libdw decompresses every debug section, with the
// slow zlib, and older versions know no zstd; so it is given a copy that holds only what is needed.
#pragma once

#include <elfutils/libdw.h>
#include <stdbool.h>

typedef enum {
    DWARF_FOR_SOURCES, // functions, inlined calls and lines
    DWARF_FOR_FRAMES,  // .debug_frame
} DwarfPurpose;

typedef struct DwarfFile DwarfFile;

bool dwarf_file_serves(Elf *elf, DwarfPurpose purpose);

// The bytes that dwarf_file_open would have to unpack.
uint64_t dwarf_file_cost(Elf *elf, DwarfPurpose purpose);

// NULL if the DWARF is missing, damaged or too large. `elf` must outlive the result.
DwarfFile *dwarf_file_open(Elf *elf, DwarfPurpose purpose);
void dwarf_file_close(DwarfFile *file);

Dwarf *dwarf_file_get(const DwarfFile *file);
