// One ELF file of a workload: its function symbols, its bytes and the pointers in its data.
#pragma once

#include "harness/code/routine.h"
#include "lib/error.h"

#include <elfutils/libdw.h>
#include <gelf.h>

typedef struct {
    const char *name;
    uint64_t address, size;
    bool is_global;
} ImageSymbol;

typedef struct {
    int fd;
    Elf *elf;
    Dwarf *dwarf; // NULL if it has none
    GElf_Half machine;
    bool is_static;       // the C library is in it
    bool has_interpreter; // a dynamic program
    bool has_cfi_index;   // .eh_frame_hdr
    bool is_stripped;     // `symbols` are only those that it exports
    uint64_t got;         // what i386 code counts addresses from
    GArray *symbols;      // of ImageSymbol: the functions, by address, each with a size
    GPtrArray *imports;   // the names that it needs from other files
    GPtrArray *needed;    // the libraries that it links to
    GPtrArray *routines;  // of Routine, by address; filled by its reader
} Image;

// A file that is no ELF file has no symbols.
Image *image_open(const char *path, GError **error);
void image_close(Image *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, image_close)

// The code at these addresses, or NULL if the file does not hold it.
const uint8_t *image_code(const Image *image, uint64_t start, uint64_t end);

// Whether the dynamic linker's strings hold this text, as that of a symbol's version.
bool image_has_dynamic_string(const Image *image, const char *text);

// In hex; NULL if it has none. Free it.
char *image_build_id(const Image *image);

Routine *image_routine_at(const Image *image, uint64_t address);

// Notes that a pointer has this value, if a routine starts there.
void image_note_pointer(const Image *image, uint64_t value);

// Does so for each word of its data, and for each relocation.
void image_note_data_pointers(const Image *image);
