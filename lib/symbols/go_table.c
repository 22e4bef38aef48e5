#include "lib/symbols/go_table.h"

#include "lib/symbols/sections.h"

#include <glib.h>
#include <string.h>

#define MAGIC_OF_1_18 0xfffffff0
#define MAGIC_OF_1_20 0xfffffff1

// The words of the header, which follow its first 8 bytes.
enum {
    HEADER_FUNCTION_COUNT = 0,
    HEADER_TEXT = 2,
    HEADER_NAMES = 3,
    HEADER_STEPS = 6,
    HEADER_FUNCTIONS = 7,
    HEADER_WORDS = 8,
};

enum {
    WORD_SIZE = 8,
    MODULE_TEXT = 22 * WORD_SIZE, // in the runtime's moduledata
    INDEX_ENTRY_SIZE = 8,         // where a function starts, and where its record is
    RECORD_NAME = 4,
    RECORD_FRAME_SIZES = 16,
    RECORD_FLAGS_OF_1_18 = 37,
    RECORD_FLAGS_OF_1_20 = 41,
    FLAG_OUTERMOST = 1 << 0,
    FLAG_SWITCHES_STACK = 1 << 1,
};

struct GoTable {
    const uint8_t *bytes;
    size_t size;
    uint64_t text; // the address that the functions' starts are counted from
    uint64_t function_count;
    uint64_t names, steps, functions; // offsets in `bytes`
    unsigned instruction_size, flags_offset;
};

static uint64_t long_word(const uint8_t *bytes)
{
    return section_word(bytes) | (uint64_t)section_word(bytes + 4) << 32;
}

static size_t header_offset(unsigned word)
{
    return (size_t)WORD_SIZE * (1 + word);
}

static uint64_t relocated_value(Elf *elf, uint64_t address)
{
    for (Section section = {0}; section_next(elf, &section);) {
        Elf_Data *data =
            section.header.sh_type == SHT_RELA ? elf_getdata(section.handle, NULL) : NULL;
        GElf_Rela entry;
        for (int i = 0; data && gelf_getrela(data, i, &entry); i++)
            if (entry.r_offset == address)
                return entry.r_addend;
    }
    return 0;
}

// In a position-independent file, a linker may leave a pointer's value to its relocation alone.
static uint64_t pointer_in(Elf *elf, const Section *section, size_t offset)
{
    size_t size;
    const uint8_t *bytes = section_bytes(section, &size);
    if (size < offset + WORD_SIZE)
        return 0;
    uint64_t value = long_word(bytes + offset);
    return value ? value : relocated_value(elf, section->header.sh_addr + offset);
}

// Go 1.26 took it out of the header.
static uint64_t find_text(Elf *elf, const Section *section, size_t table_offset)
{
    Section module;
    return section_named(elf, ".go.module", &module)
               ? pointer_in(elf, &module, MODULE_TEXT)
               : pointer_in(elf, section, table_offset + header_offset(HEADER_TEXT));
}

static bool starts_with_header(const uint8_t *bytes, size_t size)
{
    uint32_t magic = size >= header_offset(HEADER_WORDS) ? section_word(bytes) : 0;
    return (magic == MAGIC_OF_1_18 || magic == MAGIC_OF_1_20) && !bytes[4] && !bytes[5] &&
           bytes[7] == WORD_SIZE;
}

static GoTable *table_at(Elf *elf, const Section *section, const uint8_t *bytes, size_t size,
                         size_t offset)
{
    uint32_t magic = section_word(bytes);
    GoTable table = {
        .bytes = bytes,
        .size = size,
        .text = find_text(elf, section, offset),
        .function_count = long_word(bytes + header_offset(HEADER_FUNCTION_COUNT)),
        .names = long_word(bytes + header_offset(HEADER_NAMES)),
        .steps = long_word(bytes + header_offset(HEADER_STEPS)),
        .functions = long_word(bytes + header_offset(HEADER_FUNCTIONS)),
        .instruction_size = bytes[6],
        .flags_offset = magic == MAGIC_OF_1_18 ? RECORD_FLAGS_OF_1_18 : RECORD_FLAGS_OF_1_20,
    };
    // The index has one more entry, for the end of the last function.
    bool is_sound = table.text && table.names < size && table.steps < size &&
                    table.functions < size &&
                    table.function_count < (size - table.functions) / INDEX_ENTRY_SIZE;
    return is_sound ? g_memdup2(&table, sizeof table) : NULL;
}

GoTable *go_table_new(Elf *elf)
{
    // The system's linker merges the table of a position-independent file into a larger section.
    Section section;
    bool has_own_section = section_named(elf, ".gopclntab", &section) ||
                           section_named(elf, ".data.rel.ro.gopclntab", &section);
    if (!has_own_section && !(section_named(elf, ".go.buildinfo", &section) &&
                              section_named(elf, ".data.rel.ro", &section)))
        return NULL;
    size_t size;
    const uint8_t *bytes = section_bytes(&section, &size);
    GoTable *table = NULL;
    for (size_t offset = 0; !table && offset < size; offset += WORD_SIZE)
        if (starts_with_header(bytes + offset, size - offset))
            table = table_at(elf, &section, bytes + offset, size - offset, offset);
    return table;
}

void go_table_free(GoTable *table)
{
    g_free(table);
}

static bool take_varint(const GoTable *table, uint64_t *position, uint32_t *value)
{
    *value = 0;
    for (unsigned shift = 0; shift < 32 && *position < table->size; shift += 7) {
        uint8_t byte = table->bytes[(*position)++];
        *value |= (uint32_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

// Each step is a zigzag-coded change of the size, which starts at -1, and how many instructions it
// holds for. The padding after a function has no step.
static bool find_frame_size(const GoTable *table, uint32_t steps, uint64_t offset, uint32_t *size)
{
    uint64_t position = table->steps + steps, end = 0;
    *size = UINT32_MAX;
    for (uint32_t change, length; steps && take_varint(table, &position, &change) && change &&
                                  take_varint(table, &position, &length);) {
        *size += change & 1 ? ~(change >> 1) : change >> 1;
        end += (uint64_t)length * table->instruction_size;
        if (offset < end)
            return *size <= INT32_MAX;
    }
    return false;
}

static const uint8_t *index_entry(const GoTable *table, uint64_t index)
{
    return table->bytes + table->functions + index * INDEX_ENTRY_SIZE;
}

bool go_table_find(const GoTable *table, uint64_t address, GoFunction *function)
{
    uint64_t offset = address - table->text, low = 0, high = table->function_count;
    if (offset < section_word(index_entry(table, low)) ||
        offset >= section_word(index_entry(table, high)))
        return false;
    while (high - low > 1) {
        uint64_t middle = low + (high - low) / 2;
        *(section_word(index_entry(table, middle)) <= offset ? &low : &high) = middle;
    }
    const uint8_t *entry = index_entry(table, low);
    uint64_t record_offset = table->functions + section_word(entry + 4);
    if (record_offset + table->flags_offset >= table->size)
        return false;
    const uint8_t *record = table->bytes + record_offset;
    uint64_t name = table->names + section_word(record + RECORD_NAME);
    if (name >= table->size || !memchr(table->bytes + name, '\0', table->size - name))
        return false;
    *function = (GoFunction){
        .name = (const char *)table->bytes + name,
        .is_outermost = record[table->flags_offset] & FLAG_OUTERMOST,
        .switches_stack = record[table->flags_offset] & FLAG_SWITCHES_STACK,
    };
    return find_frame_size(table, section_word(record + RECORD_FRAME_SIZES),
                           offset - section_word(entry), &function->frame_size);
}
