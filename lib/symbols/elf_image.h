// An ELF file that we opened or unpacked ourselves, with the memory that holds it.
#pragma once

#include <gelf.h>
#include <glib.h>
#include <stdint.h>

enum {
    ELF_MAX_PARTS = 10,
    ELF_MAX_NAME_BYTES = 24
};

typedef struct {
    Elf *elf;
    void *memory;
} ElfImage;

// NULL unless `path` is a regular ELF file. It keeps no descriptor open.
ElfImage *elf_image_open(const char *path);

// Takes `memory`, which came from g_malloc, also when it holds no ELF file and NULL is returned.
ElfImage *elf_image_take(void *memory, size_t size);

typedef struct {
    const char *name;
    size_t size;
    uint64_t address;
    uint8_t *bytes; // where elf_image_assemble has made room for them
} ElfPart;

// A file of the same class and machine as `like` that has only these sections, which the caller
// then fills. NULL if it is too large.
ElfImage *elf_image_assemble(const GElf_Ehdr *like, ElfPart *parts, size_t count);

void elf_image_free(ElfImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ElfImage, elf_image_free)
