#include "lib/symbols/dwarf_file.h"

#include "lib/symbols/elf_image.h"
#include "lib/symbols/sections.h"

#include <libdeflate.h>
#include <string.h>
#include <zstd.h>

#ifndef ELFCOMPRESS_ZSTD
#define ELFCOMPRESS_ZSTD 2
#endif

#define MAX_SECTION_BYTES ((uint64_t)1 << 30)
#define NOT_COMPRESSED 0

// The first of each list is the one that the purpose cannot do without.
static const char *const SECTIONS[][ELF_MAX_PARTS] = {
    [DWARF_FOR_SOURCES] = {"info", "abbrev", "str", "str_offsets", "line", "line_str", "addr",
                           "ranges", "rnglists"},
    [DWARF_FOR_FRAMES] = {"frame"},
};

typedef struct {
    char name[ELF_MAX_NAME_BYTES];
    uint32_t compression;
    const uint8_t *bytes;
    size_t packed_size;
    uint64_t size;
} Part;

typedef struct {
    Part parts[ELF_MAX_PARTS];
    size_t count;
    bool any_compressed;
    uint64_t size;
} Contents;

struct DwarfFile {
    ElfImage *copy;
    Dwarf *dwarf;
};

static bool set_compressed(Part *part, uint32_t compression, size_t header_size, uint64_t size)
{
    if (part->packed_size < header_size || size > MAX_SECTION_BYTES)
        return false;
    part->compression = compression;
    part->bytes += header_size;
    part->packed_size -= header_size;
    part->size = size;
    return true;
}

// The older form: ".zdebug_NAME" holds "ZLIB", a big-endian size and the stream.
static bool find_gnu_part(Elf *elf, const char *name, Part *part)
{
    g_autofree char *gnu_name = g_strconcat(".zdebug_", name, NULL);
    Section section;
    if (!section_named(elf, gnu_name, &section))
        return false;
    part->bytes = section_bytes(&section, &part->packed_size);
    uint64_t size;
    if (part->packed_size < 4 + sizeof size)
        return false;
    memcpy(&size, part->bytes + 4, sizeof size);
    return set_compressed(part, ELFCOMPRESS_ZLIB, 4 + sizeof size, GUINT64_FROM_BE(size));
}

static bool find_part(Elf *elf, const char *name, Part *part)
{
    *part = (Part){.compression = NOT_COMPRESSED};
    g_snprintf(part->name, sizeof part->name, ".debug_%s", name);
    Section section;
    if (!section_named(elf, part->name, &section))
        return find_gnu_part(elf, name, part);
    part->bytes = section_bytes(&section, &part->packed_size);
    part->size = part->packed_size;
    if (!(section.header.sh_flags & SHF_COMPRESSED))
        return part->size > 0;
    GElf_Chdr header;
    return gelf_getchdr(section.handle, &header) && header.ch_type != NOT_COMPRESSED &&
           set_compressed(part, header.ch_type, gelf_fsize(elf, ELF_T_CHDR, 1, EV_CURRENT),
                          header.ch_size);
}

static void add_part(Contents *contents, const Part *part)
{
    contents->parts[contents->count++] = *part;
    contents->any_compressed |= part->compression != NOT_COMPRESSED;
    contents->size += part->size;
}

static Contents find_contents(Elf *elf, DwarfPurpose purpose)
{
    Contents contents = {0};
    Part part;
    for (const char *const *name = SECTIONS[purpose]; *name; name++)
        if (find_part(elf, *name, &part))
            add_part(&contents, &part);
    return contents;
}

static bool unpack(const Part *part, void *into)
{
    if (part->compression == NOT_COMPRESSED) {
        memcpy(into, part->bytes, part->size);
        return true;
    }
    if (part->compression == ELFCOMPRESS_ZSTD)
        return ZSTD_decompress(into, part->size, part->bytes, part->packed_size) == part->size;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool done = inflater && part->compression == ELFCOMPRESS_ZLIB &&
                libdeflate_zlib_decompress(inflater, part->bytes, part->packed_size, into,
                                           part->size, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    return done;
}

static ElfImage *unpacked_copy(Elf *elf, const Contents *contents)
{
    ElfPart parts[ELF_MAX_PARTS];
    for (size_t i = 0; i < contents->count; i++)
        parts[i] = (ElfPart){.name = contents->parts[i].name, .size = contents->parts[i].size};
    GElf_Ehdr header;
    g_autoptr(ElfImage) copy =
        gelf_getehdr(elf, &header) ? elf_image_assemble(&header, parts, contents->count) : NULL;
    for (size_t i = 0; copy && i < contents->count; i++)
        if (!unpack(&contents->parts[i], parts[i].bytes))
            return NULL;
    return g_steal_pointer(&copy);
}

bool dwarf_file_serves(Elf *elf, DwarfPurpose purpose)
{
    Part part;
    return find_part(elf, SECTIONS[purpose][0], &part);
}

uint64_t dwarf_file_cost(Elf *elf, DwarfPurpose purpose)
{
    Contents contents = find_contents(elf, purpose);
    return contents.any_compressed ? contents.size : 0;
}

// Sources can be huge, so they are used in place if they can be. Frames are always copied: a small
// section stays uncompressed beside large compressed ones. So is a file that links to another:
// libdw would follow the link by itself, unchecked.
static bool can_use_in_place(Elf *elf, DwarfPurpose purpose, const Contents *contents)
{
    Section link;
    return purpose == DWARF_FOR_SOURCES && !contents->any_compressed &&
           dwarf_file_serves(elf, purpose) && !section_named(elf, ".gnu_debugaltlink", &link);
}

DwarfFile *dwarf_file_open(Elf *elf, DwarfPurpose purpose)
{
    static const uint8_t END_MARK[4];
    static const Part NO_FRAMES = {.name = ".debug_frame", .bytes = END_MARK, .size = 4};

    Contents contents = find_contents(elf, purpose);
    if (contents.count == 0)
        return NULL;
    // A file from dwz may hold only strings, which older versions of libdw do not take for DWARF.
    if (!dwarf_file_serves(elf, purpose))
        add_part(&contents, &NO_FRAMES);
    DwarfFile *file = g_new0(DwarfFile, 1);
    if (!can_use_in_place(elf, purpose, &contents)) {
        file->copy = unpacked_copy(elf, &contents);
        elf = file->copy ? file->copy->elf : NULL;
    }
    file->dwarf = elf ? dwarf_begin_elf(elf, DWARF_C_READ, NULL) : NULL;
    if (!file->dwarf)
        g_clear_pointer(&file, dwarf_file_close);
    return file;
}

void dwarf_file_close(DwarfFile *file)
{
    if (!file)
        return;
    dwarf_end(file->dwarf);
    elf_image_free(file->copy);
    g_free(file);
}

Dwarf *dwarf_file_get(const DwarfFile *file)
{
    return file->dwarf;
}
