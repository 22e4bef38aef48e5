// An ELF file that we opened or unpacked ourselves, with the memory that holds it.
#pragma once

#include <glib.h>
#include <libelf.h>

typedef struct {
    Elf *elf;
    void *memory;
} ElfImage;

// NULL unless `path` is a regular ELF file. It keeps no descriptor open.
ElfImage *elf_image_open(const char *path);

// Takes `memory`, which came from g_malloc, also when it holds no ELF file and NULL is returned.
ElfImage *elf_image_take(void *memory, size_t size);

void elf_image_free(ElfImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ElfImage, elf_image_free)
