#include "lib/symbols/sections.h"

#include <string.h>

bool section_next(Elf *elf, Section *section)
{
    size_t names;
    if (elf_getshdrstrndx(elf, &names) != 0)
        return false;
    section->handle = elf_nextscn(elf, section->handle);
    if (!section->handle || !gelf_getshdr(section->handle, &section->header))
        return false;
    const char *name = elf_strptr(elf, names, section->header.sh_name);
    section->name = name ? name : "";
    return true;
}

bool section_named(Elf *elf, const char *name, Section *section)
{
    for (*section = (Section){0}; section_next(elf, section);)
        if (section->header.sh_type != SHT_NOBITS && strcmp(section->name, name) == 0)
            return true;
    return false;
}

bool section_of_type(Elf *elf, uint32_t type, Section *section)
{
    for (*section = (Section){0}; section_next(elf, section);)
        if (section->header.sh_type == type)
            return true;
    return false;
}

bool section_with_name(Elf *elf, const char *name, Section *section)
{
    for (*section = (Section){0}; section_next(elf, section);)
        if (strcmp(section->name, name) == 0)
            return true;
    return false;
}

bool section_find_definition(Elf *elf, uint32_t type, const char *name, GElf_Sym *symbol)
{
    Section table;
    if (!section_of_type(elf, type, &table))
        return false;
    size_t size, length = strlen(name) + 1;
    const uint8_t *names =
        section_bytes(&(Section){.handle = elf_getscn(elf, table.header.sh_link)}, &size);
    Elf_Data *symbols =
        names && memmem(names, size, name, length) ? elf_getdata(table.handle, NULL) : NULL;
    for (int i = 0; symbols && gelf_getsym(symbols, i, symbol); i++)
        if (symbol->st_shndx != SHN_UNDEF && symbol->st_name <= size - length &&
            memcmp(names + symbol->st_name, name, length) == 0)
            return true;
    return false;
}

bool section_find_symbol(Elf *elf, uint32_t type, const char *name, uint64_t *address)
{
    GElf_Sym symbol;
    if (!section_find_definition(elf, type, name, &symbol))
        return false;
    *address = symbol.st_value;
    return true;
}

bool section_at(Elf *elf, uint64_t address, Section *section)
{
    const GElf_Shdr *header = &section->header;
    // The addresses of a thread-local section overlap those of the sections after it.
    for (*section = (Section){0}; section_next(elf, section);)
        if ((header->sh_flags & (SHF_ALLOC | SHF_TLS)) == SHF_ALLOC &&
            address - header->sh_addr < header->sh_size)
            return true;
    return false;
}

const uint8_t *section_bytes(const Section *section, size_t *size)
{
    Elf_Data *data = elf_rawdata(section->handle, NULL);
    const uint8_t *bytes = data ? data->d_buf : NULL;
    *size = bytes ? data->d_size : 0;
    return bytes;
}

uint32_t section_word(const uint8_t *bytes)
{
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}
