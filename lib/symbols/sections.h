// Finding and reading the sections of an ELF file, which may be damaged.
#pragma once

#include <gelf.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    Elf_Scn *handle;
    GElf_Shdr header;
    const char *name;
} Section;

// Steps through all sections, starting from a zeroed `section`.
bool section_next(Elf *elf, Section *section);

// These two find only a section whose contents are in the file.
bool section_named(Elf *elf, const char *name, Section *section);
bool section_of_type(Elf *elf, uint32_t type, Section *section);

// Also one that takes no room in the file.
bool section_with_name(Elf *elf, const char *name, Section *section);

// The address of a function or a variable that the symbol table of this type defines.
bool section_find_symbol(Elf *elf, uint32_t type, const char *name, uint64_t *address);

// The same, with its size and kind.
bool section_find_definition(Elf *elf, uint32_t type, const char *name, GElf_Sym *symbol);

// The loaded section that holds a virtual address.
bool section_at(Elf *elf, uint64_t address, Section *section);

// The bytes as they stand in the file, borrowed; NULL and a size of 0 if there are none.
const uint8_t *section_bytes(const Section *section, size_t *size);

// The little-endian word at `bytes`, which need not be aligned.
uint32_t section_word(const uint8_t *bytes);
