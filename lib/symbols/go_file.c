#include "lib/symbols/go_file.h"

#include "lib/symbols/sections.h"

#include <string.h>

#define MAGIC_OF_1_18 0xfffffff0
#define MAGIC_OF_1_20 0xfffffff1

enum {
    WORD_SIZE = 8,
    HEADER_SIZE = (1 + GO_HEADER_WORDS) * WORD_SIZE,
    NOTE_OF_GO_BUILD_ID = 4,
};

// The words of the runtime's moduledata.
enum {
    MODULE_NAMES = 1,
    MODULE_UNITS = 4,
    MODULE_FILES = 7,
    MODULE_STEPS = 10,
    MODULE_FUNCTIONS = 13,
    MODULE_INDEX_LENGTH = 17,
    MODULE_TEXT = 22,
    MODULE_FUNCTION_DATA_OF_1_18 = 38,
    MODULE_FUNCTION_DATA_OF_1_20 = 40,
};

static uint64_t long_word(const uint8_t *bytes)
{
    return section_word(bytes) | (uint64_t)section_word(bytes + 4) << 32;
}

uint64_t go_file_header(const GoBytes *table, GoHeaderWord word)
{
    return long_word(table->bytes + (size_t)WORD_SIZE * (1 + word));
}

static bool has_go_note(Elf *elf, const GElf_Phdr *segment)
{
    Elf_Data *notes =
        elf_getdata_rawchunk(elf, (int64_t)segment->p_offset, segment->p_filesz, ELF_T_NHDR);
    GElf_Nhdr note;
    size_t name, value;
    for (size_t at = 0; notes && (at = gelf_getnote(notes, at, &note, &name, &value));)
        if (note.n_type == NOTE_OF_GO_BUILD_ID && note.n_namesz >= sizeof "Go" &&
            memcmp((const char *)notes->d_buf + name, "Go", sizeof "Go") == 0)
            return true;
    return false;
}

bool go_file_is_go(Elf *elf)
{
    Section section;
    if (section_named(elf, ".go.buildinfo", &section) || section_named(elf, ".gopclntab", &section))
        return true;
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++)
        if (segment.p_type == PT_NOTE && has_go_note(elf, &segment))
            return true;
    return false;
}

static GoBytes segment_bytes(Elf *elf, const GElf_Phdr *segment)
{
    size_t size = 0;
    const uint8_t *file = segment->p_type == PT_LOAD ? (uint8_t *)elf_rawfile(elf, &size) : NULL;
    if (!file || segment->p_offset > size || segment->p_filesz > size - segment->p_offset)
        return (GoBytes){0};
    return (GoBytes){file + segment->p_offset, segment->p_filesz};
}

static GoBytes bytes_at(Elf *elf, uint64_t address)
{
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++) {
        GoBytes all = segment_bytes(elf, &segment);
        uint64_t offset = address - segment.p_vaddr;
        if (offset < all.size)
            return (GoBytes){all.bytes + offset, all.size - offset};
    }
    return (GoBytes){0};
}

// Finds the relocation of `*address` or, if that is 0, the first to `*value`.
static bool find_relocation(Elf *elf, uint64_t *address, uint64_t *value)
{
    for (Section section = {0}; section_next(elf, &section);) {
        Elf_Data *data =
            section.header.sh_type == SHT_RELA ? elf_getdata(section.handle, NULL) : NULL;
        GElf_Rela entry;
        for (int i = 0; data && gelf_getrela(data, i, &entry); i++) {
            if (*address ? entry.r_offset == *address : (uint64_t)entry.r_addend == *value) {
                *address = entry.r_offset;
                *value = entry.r_addend;
                return true;
            }
        }
    }
    return false;
}

// In a position-independent file, a linker may leave a pointer's value to its relocation alone.
static uint64_t module_word(Elf *elf, uint64_t module, unsigned word)
{
    uint64_t address = module + (uint64_t)word * WORD_SIZE;
    GoBytes at = bytes_at(elf, address);
    uint64_t value = at.size >= WORD_SIZE ? long_word(at.bytes) : 0;
    if (!value && address)
        find_relocation(elf, &address, &value);
    return value;
}

// The runtime reads only the module's record, so a program runs whatever the header says.
static bool agrees(Elf *elf, uint64_t module, const GoBytes *table, uint64_t table_address)
{
    static const struct {
        unsigned in_module;
        GoHeaderWord in_header;
    } parts[] = {
        {MODULE_NAMES, GO_HEADER_NAMES},         {MODULE_UNITS, GO_HEADER_UNITS},
        {MODULE_FILES, GO_HEADER_FILES},         {MODULE_STEPS, GO_HEADER_STEPS},
        {MODULE_FUNCTIONS, GO_HEADER_FUNCTIONS},
    };
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (module_word(elf, module, parts[i].in_module) !=
            table_address + go_file_header(table, parts[i].in_header))
            return false;
    // The index has one more entry, for the end of the last function.
    return module_word(elf, module, MODULE_INDEX_LENGTH) ==
           go_file_header(table, GO_HEADER_FUNCTION_COUNT) + 1;
}

static size_t first_aligned(const GElf_Phdr *segment)
{
    return -segment->p_vaddr % WORD_SIZE;
}

// The record starts with the table's address. Returns 0 if there is none.
static uint64_t find_module(Elf *elf, const GoBytes *table, uint64_t table_address)
{
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++) {
        GoBytes data = segment.p_flags & PF_W ? segment_bytes(elf, &segment) : (GoBytes){0};
        for (size_t at = first_aligned(&segment); at + WORD_SIZE <= data.size; at += WORD_SIZE)
            if (long_word(data.bytes + at) == table_address &&
                agrees(elf, segment.p_vaddr + at, table, table_address))
                return segment.p_vaddr + at;
    }
    uint64_t module = 0;
    return find_relocation(elf, &module, &table_address) &&
                   agrees(elf, module, table, table_address)
               ? module
               : 0;
}

static bool try_table_at(Elf *elf, GoBytes table, uint64_t address, GoFile *file)
{
    uint32_t magic = table.size >= HEADER_SIZE ? section_word(table.bytes) : 0;
    if ((magic != MAGIC_OF_1_18 && magic != MAGIC_OF_1_20) || table.bytes[4] || table.bytes[5] ||
        table.bytes[7] != WORD_SIZE)
        return false;
    uint64_t module = find_module(elf, &table, address);
    if (!module)
        return false;
    bool is_old = magic == MAGIC_OF_1_18;
    uint64_t function_data = module_word(
        elf, module, is_old ? MODULE_FUNCTION_DATA_OF_1_18 : MODULE_FUNCTION_DATA_OF_1_20);
    *file = (GoFile){table, bytes_at(elf, function_data), module_word(elf, module, MODULE_TEXT),
                     is_old};
    return true;
}

bool go_file_find(Elf *elf, GoFile *file)
{
    Section section;
    if (!go_file_is_go(elf))
        return false;
    if (section_named(elf, ".gopclntab", &section))
        return try_table_at(elf, bytes_at(elf, section.header.sh_addr), section.header.sh_addr,
                            file);
    // The system's linker merges the table of a position-independent file into a larger section.
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++) {
        GoBytes all = segment_bytes(elf, &segment);
        for (size_t at = first_aligned(&segment); at < all.size; at += WORD_SIZE)
            if (try_table_at(elf, (GoBytes){all.bytes + at, all.size - at}, segment.p_vaddr + at,
                             file))
                return true;
    }
    return false;
}
