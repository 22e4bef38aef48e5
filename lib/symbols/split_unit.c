#include "lib/symbols/split_unit.h"

#include "lib/symbols/elf_image.h"
#include "lib/symbols/sections.h"

#include <dwarf.h>
#include <string.h>

typedef enum {
    PART_INFO,
    PART_ABBREV,
    PART_STRING_OFFSETS,
    PART_RANGE_LISTS,
    PART_STRINGS,
    PART_ADDRESSES,
    PART_RANGES,
    PART_COUNT
} PartKind;

// With each one's number in a package's index.
static const struct {
    const char *name;
    uint32_t column;
} kinds[PART_COUNT] = {
    {".debug_info", 1}, {".debug_abbrev", 3}, {".debug_str_offsets", 6}, {".debug_rnglists", 8},
    {".debug_str", 0},  {".debug_addr", 0},   {".debug_ranges", 0},
};

enum {
    INDEX_HEADER_SIZE = 16,
    OFFSETS_HEADER_SIZE = 8, // from DWARF 5 on
    WORD = sizeof(uint32_t),
};

typedef struct {
    const uint8_t *data;
    size_t size;
} Slice;

struct SplitUnit {
    ElfImage *copy;
    Dwarf *dwarf;
    Dwarf_Die entry;
};

static Slice part_of(Slice whole, uint64_t offset, uint64_t size)
{
    return offset < whole.size ? (Slice){whole.data + offset, MIN(size, whole.size - offset)}
                               : (Slice){0};
}

static Slice whole_section(Elf *elf, const char *name, const char *suffix)
{
    g_autofree char *full_name = g_strconcat(name, suffix, NULL);
    Section section;
    Slice slice = {0};
    if (section_named(elf, full_name, &section) && !(section.header.sh_flags & SHF_COMPRESSED))
        slice.data = section_bytes(&section, &slice.size);
    return slice;
}

// 0 beyond its end.
static uint64_t word_at(Slice slice, uint64_t index)
{
    return index < slice.size / WORD ? section_word(slice.data + index * WORD) : 0;
}

// The index has a header, an id and a row number for each slot, and tables of offsets and sizes.
static bool narrow_to_unit(Slice index, uint64_t id, Slice parts[PART_COUNT])
{
    uint64_t columns = word_at(index, 1), units = word_at(index, 2), slots = word_at(index, 3);
    uint64_t ids = INDEX_HEADER_SIZE / WORD, heads = ids + 3 * slots, row = 0;
    for (uint64_t slot = 0; heads < index.size && !row && slot < slots; slot++)
        if ((word_at(index, ids + 2 * slot) | word_at(index, ids + 2 * slot + 1) << 32) == id)
            row = word_at(index, ids + 2 * slots + slot);
    for (uint64_t column = 0; row && column < MIN(columns, index.size); column++)
        for (PartKind kind = 0; kind <= PART_RANGE_LISTS; kind++)
            if (word_at(index, heads + column) == kinds[kind].column)
                parts[kind] = part_of(parts[kind], word_at(index, heads + row * columns + column),
                                      word_at(index, heads + (row + units) * columns + column));
    return row != 0;
}

// A package has the strings of all its units, and a copy for each would be too large.
static void pick_strings(Slice strings, Slice offsets, size_t header_size, GByteArray *picked,
                         GByteArray *new_offsets)
{
    g_byte_array_append(new_offsets, offsets.data, MIN(header_size, offsets.size));
    for (uint64_t i = header_size / WORD; i < offsets.size / WORD && picked->len < 2 * strings.size;
         i++) {
        Slice text = part_of(strings, word_at(offsets, i), strings.size);
        uint32_t offset = picked->len;
        g_byte_array_append(new_offsets, (const uint8_t *)&offset, WORD);
        g_byte_array_append(picked, text.data,
                            text.size ? strnlen((const char *)text.data, text.size) : 0);
        g_byte_array_append(picked, (const uint8_t *)"", 1);
    }
}

static uint64_t offset_attribute(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word offset;
    return dwarf_formudata(dwarf_attr(die, name, &attribute), &offset) == 0 ? offset : 0;
}

static SplitUnit *assemble(Elf *program, const Slice slices[PART_COUNT], uint64_t id)
{
    ElfPart parts[PART_COUNT];
    for (PartKind kind = 0; kind < PART_COUNT; kind++)
        parts[kind] = (ElfPart){.name = kinds[kind].name, .size = slices[kind].size};
    GElf_Ehdr header;
    SplitUnit *unit = g_new0(SplitUnit, 1);
    unit->copy =
        gelf_getehdr(program, &header) ? elf_image_assemble(&header, parts, PART_COUNT) : NULL;
    for (PartKind kind = 0; unit->copy && kind < PART_COUNT; kind++)
        if (slices[kind].data)
            memcpy(parts[kind].bytes, slices[kind].data, slices[kind].size);
    unit->dwarf = unit->copy ? dwarf_begin_elf(unit->copy->elf, DWARF_C_READ, NULL) : NULL;
    uint64_t own_id;
    for (Dwarf_CU *next = NULL; unit->dwarf && dwarf_get_units(unit->dwarf, next, &next, NULL, NULL,
                                                               &unit->entry, NULL) == 0;)
        if (dwarf_cu_info(next, NULL, NULL, NULL, NULL, &own_id, NULL, NULL) == 0 && own_id == id)
            return unit;
    split_unit_close(unit);
    return NULL;
}

static SplitUnit *open_in(const char *path, Dwarf_Die *skeleton, uint64_t id, unsigned version)
{
    g_autoptr(ElfImage) file = elf_image_open(path);
    if (!file)
        return NULL;
    Slice parts[PART_COUNT], index = whole_section(file->elf, ".debug_cu_index", "");
    for (PartKind kind = 0; kind <= PART_STRINGS; kind++)
        parts[kind] = whole_section(file->elf, kinds[kind].name, ".dwo");
    if (index.size > 0 && !narrow_to_unit(index, id, parts))
        return NULL;
    g_autoptr(GByteArray) strings = g_byte_array_new(), offsets = g_byte_array_new();
    pick_strings(parts[PART_STRINGS], parts[PART_STRING_OFFSETS],
                 version >= 5 ? OFFSETS_HEADER_SIZE : 0, strings, offsets);
    parts[PART_STRINGS] = (Slice){strings->data, strings->len};
    parts[PART_STRING_OFFSETS] = (Slice){offsets->data, offsets->len};

    // An entry that uses one of these takes at least a byte for it, which bounds the unit's share.
    Elf *program = dwarf_getelf(dwarf_cu_getdwarf(skeleton->cu));
    uint64_t most = 64 * parts[PART_INFO].size;
    parts[PART_ADDRESSES] = part_of(
        whole_section(program, ".debug_addr", ""),
        offset_attribute(skeleton, version >= 5 ? DW_AT_addr_base : DW_AT_GNU_addr_base), most);
    parts[PART_RANGES] = part_of(whole_section(program, ".debug_ranges", ""),
                                 offset_attribute(skeleton, DW_AT_GNU_ranges_base), most);
    return assemble(program, parts, id);
}

static const char *text_attribute(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr(die, name, &attribute));
}

SplitUnit *split_unit_open(Dwarf_Die *skeleton, const char *path)
{
    Dwarf_Half version;
    uint64_t id;
    if (dwarf_cu_info(skeleton->cu, &version, NULL, NULL, NULL, &id, NULL, NULL) != 0)
        return NULL;
    const char *name = text_attribute(skeleton, version >= 5 ? DW_AT_dwo_name : DW_AT_GNU_dwo_name);
    const char *build_folder = text_attribute(skeleton, DW_AT_comp_dir);
    if (!name)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(path ? path : ".");
    g_autofree char *base_name = g_path_get_basename(name);
    char *places[] = {
        g_canonicalize_filename(
            name, build_folder && g_path_is_absolute(build_folder) ? build_folder : "/"),
        g_strconcat(path ? path : "", ".dwp", NULL),
        g_build_filename(folder, base_name, NULL),
    };
    SplitUnit *unit = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        unit = unit ? unit : open_in(places[i], skeleton, id, version);
        g_free(places[i]);
    }
    return unit;
}

void split_unit_close(SplitUnit *unit)
{
    if (!unit)
        return;
    dwarf_end(unit->dwarf);
    elf_image_free(unit->copy);
    g_free(unit);
}

Dwarf_Die split_unit_entry(const SplitUnit *unit)
{
    return unit->entry;
}
