#include "lib/symbols/symbol_data.h"

#include "lib/symbols/sections.h"

#include <glib.h>

// The value of an entry of the dynamic segment, or 0.
static uint64_t dynamic_value(Elf *elf, int64_t tag)
{
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++) {
        if (segment.p_type != PT_DYNAMIC)
            continue;
        Elf_Data *data = elf_getdata_rawchunk(elf, segment.p_offset, segment.p_filesz, ELF_T_DYN);
        GElf_Dyn entry;
        for (int j = 0; gelf_getdyn(data, j, &entry) && entry.d_tag != DT_NULL; j++)
            if (entry.d_tag == tag)
                return entry.d_un.d_val;
    }
    return 0;
}

// Up to `size` bytes at a virtual address; NULL if the file has none there.
static Elf_Data *loaded_data(Elf *elf, uint64_t address, uint64_t size, Elf_Type type)
{
    GElf_Phdr segment;
    for (int i = 0; address && gelf_getphdr(elf, i, &segment); i++) {
        uint64_t offset = address - segment.p_vaddr;
        if (segment.p_type == PT_LOAD && offset < segment.p_filesz)
            return elf_getdata_rawchunk(elf, segment.p_offset + offset,
                                        MIN(size, segment.p_filesz - offset), type);
    }
    return NULL;
}

// Only a hash table tells how many symbols there are. In GNU's, the last one ends the last chain.
static size_t count_dynamic_symbols(Elf *elf)
{
    Elf_Data *hash = loaded_data(elf, dynamic_value(elf, DT_HASH), 8, ELF_T_WORD);
    if (hash && hash->d_size == 8)
        return ((const uint32_t *)hash->d_buf)[1];
    hash = loaded_data(elf, dynamic_value(elf, DT_GNU_HASH), UINT64_MAX, ELF_T_WORD);
    if (!hash || hash->d_size < 16)
        return 0;
    const uint32_t *words = hash->d_buf;
    size_t word_count = hash->d_size / 4, first_hashed = words[1];
    size_t buckets = 4 + (size_t)words[2] * (gelf_getclass(elf) == ELFCLASS64 ? 2 : 1);
    size_t chains = buckets + words[0], last = 0;
    for (size_t i = buckets; i < MIN(chains, word_count); i++)
        last = MAX(last, words[i]);
    for (; last >= first_hashed && chains + last - first_hashed < word_count; last++)
        if (words[chains + last - first_hashed] & 1)
            return last + 1;
    return 0;
}

static bool find_by_segments(Elf *elf, SymbolData *data)
{
    size_t size = gelf_fsize(elf, ELF_T_SYM, count_dynamic_symbols(elf), EV_CURRENT);
    data->entries = loaded_data(elf, dynamic_value(elf, DT_SYMTAB), size, ELF_T_SYM);
    data->names =
        loaded_data(elf, dynamic_value(elf, DT_STRTAB), dynamic_value(elf, DT_STRSZ), ELF_T_BYTE);
    return data->entries;
}

bool symbol_data_find(Elf *elf, uint32_t type, SymbolData *data)
{
    *data = (SymbolData){0};
    Section section;
    if (!section_of_type(elf, type, &section))
        return type == SHT_DYNSYM && find_by_segments(elf, data);
    data->entries = elf_getdata(section.handle, NULL);
    data->names = elf_getdata(elf_getscn(elf, section.header.sh_link), NULL);
    if (type == SHT_DYNSYM && section_of_type(elf, SHT_GNU_versym, &section))
        data->versions = elf_getdata(section.handle, NULL);
    return data->entries;
}
