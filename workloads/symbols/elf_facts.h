// What a workload can read from its own files, to prove that they were built as its case needs.
#pragma once

#include <flametest/workload.h>

#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// The bytes of a file that we built, and so trust. They are read, since a second mapping of the
// file would be a corner case of its own, and are never freed.
typedef const char *ElfFile;

static inline ElfFile elf_read(const char *path)
{
    struct stat status;
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    FT_PROVE(fd >= 0 && fstat(fd, &status) == 0, "cannot read %s: %s", path, strerror(errno));
    char *bytes = malloc(status.st_size);
    FT_CHECK(bytes && read(fd, bytes, status.st_size) == status.st_size);
    close(fd);
    return bytes;
}

// NULL if there is none.
static inline const ElfW(Shdr) * elf_section(ElfFile file, const char *name)
{
    const ElfW(Ehdr) *header = (const void *)file;
    const ElfW(Shdr) *sections = (const void *)(file + header->e_shoff);
    const char *names = file + sections[header->e_shstrndx].sh_offset;
    for (int i = 0; i < header->e_shnum; i++)
        if (strcmp(names + sections[i].sh_name, name) == 0)
            return &sections[i];
    return NULL;
}

// The segment of this type that has `index` others of it before it; NULL if there is none.
static inline const ElfW(Phdr) * elf_segment(ElfFile file, unsigned type, int index)
{
    const ElfW(Ehdr) *header = (const void *)file;
    const ElfW(Phdr) *segments = (const void *)(file + header->e_phoff);
    for (int i = 0; i < header->e_phnum; i++)
        if (segments[i].p_type == type && index-- == 0)
            return &segments[i];
    return NULL;
}

// From .symtab; NULL if it is not there.
static inline const ElfW(Sym) * elf_symbol(ElfFile file, const char *name)
{
    const ElfW(Shdr) *table = elf_section(file, ".symtab"), *names = elf_section(file, ".strtab");
    if (!table || !names)
        return NULL;
    const ElfW(Sym) *symbols = (const void *)(file + table->sh_offset);
    for (size_t i = 0; i < table->sh_size / sizeof *symbols; i++)
        if (strcmp(file + names->sh_offset + symbols[i].st_name, name) == 0)
            return &symbols[i];
    return NULL;
}

// Proves that the file has lost its symbol table, and holds `section` in its place.
static inline void prove_stripped_but_for(ElfFile file, const char *section)
{
    FT_PROVE(!elf_section(file, ".symtab"), "the symbol table was not stripped");
    FT_PROVE(elf_section(file, section), "there is no section %s", section);
}
