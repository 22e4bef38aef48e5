#include "lib/symbols/go_table.h"

#include "lib/symbols/go_file.h"
#include "lib/symbols/sections.h"

#include <glib.h>
#include <string.h>

enum {
    INDEX_ENTRY_SIZE = 8, // where a function starts, and where its record is
    RECORD_NAME = 4,
    RECORD_FRAME_SIZES = 16,
    RECORD_FILES = 20,
    RECORD_LINES = 24,
    RECORD_LIST_COUNT = 28,
    RECORD_UNIT = 32,
    FLAGS_BEFORE_END = 3,
    FLAG_OUTERMOST = 1 << 0,
    FLAG_SWITCHES_STACK = 1 << 1,
    // After a record come the offsets of its further lists of steps, and then those of its data.
    LIST_OF_INLINED_CALLS = 2,
    DATA_OF_INLINED_CALLS = 3,
};

typedef struct {
    unsigned record_size, call_size, call_name, call_site;
} Layout;

static const Layout layout_of_1_18 = {40, 20, 12, 16}, layout_of_1_20 = {44, 16, 4, 8};

struct GoTable {
    GoBytes all, function_data;
    uint64_t text, function_count;
    uint64_t names, units, files, steps, functions; // offsets in `all`
    const Layout *layout;
    unsigned instruction_size;
};

// A function's record, and a place in its code.
typedef struct {
    uint64_t record; // its offset in the table
    uint64_t offset; // from the function's start
} Place;

GoTable *go_table_new(Elf *elf)
{
    GoFile file;
    if (!go_file_find(elf, &file))
        return NULL;
    GoTable table = {
        .all = file.table,
        .function_data = file.function_data,
        .text = file.text,
        .function_count = go_file_header(&file.table, GO_HEADER_FUNCTION_COUNT),
        .names = go_file_header(&file.table, GO_HEADER_NAMES),
        .units = go_file_header(&file.table, GO_HEADER_UNITS),
        .files = go_file_header(&file.table, GO_HEADER_FILES),
        .steps = go_file_header(&file.table, GO_HEADER_STEPS),
        .functions = go_file_header(&file.table, GO_HEADER_FUNCTIONS),
        .layout = file.is_before_1_20 ? &layout_of_1_18 : &layout_of_1_20,
        .instruction_size = file.table.bytes[6],
    };
    bool is_sound = table.text && table.functions < table.all.size &&
                    table.function_count < (table.all.size - table.functions) / INDEX_ENTRY_SIZE;
    return is_sound ? g_memdup2(&table, sizeof table) : NULL;
}

void go_table_free(GoTable *table)
{
    g_free(table);
}

// Beyond the end it gives all ones, which the table itself uses for "none".
static uint32_t word_at(const GoBytes *bytes, uint64_t offset)
{
    return offset < bytes->size && bytes->size - offset >= 4 ? section_word(bytes->bytes + offset)
                                                             : UINT32_MAX;
}

static uint32_t record_word(const GoTable *table, Place place, uint64_t offset)
{
    return word_at(&table->all, place.record + offset);
}

// NULL unless a text starts just there, and ends within the table.
static const char *text_at(const GoTable *table, uint64_t part, uint32_t offset)
{
    const GoBytes *all = &table->all;
    uint64_t start = part + offset;
    return start > 0 && start < all->size && (offset == 0 || !all->bytes[start - 1]) &&
                   memchr(all->bytes + start, '\0', all->size - start)
               ? (const char *)all->bytes + start
               : NULL;
}

static bool take_varint(const GoTable *table, uint64_t *position, uint32_t *value)
{
    *value = 0;
    for (unsigned shift = 0; shift < 32 && *position < table->all.size; shift += 7) {
        uint8_t byte = table->all.bytes[(*position)++];
        *value |= (uint32_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

// The value at that place in the list of steps that this word of the record names, or -1. Each step
// is a zigzag-coded change of the value, which starts at -1, and how many instructions it holds
// for. The padding after a function has no step.
static int32_t value_at(const GoTable *table, Place place, uint64_t list)
{
    uint32_t steps = record_word(table, place, list), value = UINT32_MAX, change, length;
    uint64_t position = table->steps + steps, end = 0;
    for (bool is_first = true; steps && take_varint(table, &position, &change) &&
                               (change || is_first) && take_varint(table, &position, &length);
         is_first = false) {
        value += change & 1 ? ~(change >> 1) : change >> 1;
        end += (uint64_t)length * table->instruction_size;
        if (place.offset < end)
            return (int32_t)value;
    }
    return -1;
}

static uint32_t index_word(const GoTable *table, uint64_t index, unsigned offset)
{
    return word_at(&table->all, table->functions + index * INDEX_ENTRY_SIZE + offset);
}

static bool find_place(const GoTable *table, uint64_t address, Place *place)
{
    uint64_t offset = address - table->text, low = 0, high = table->function_count;
    if (offset < index_word(table, low, 0) || offset >= index_word(table, high, 0))
        return false;
    while (high - low > 1) {
        uint64_t middle = low + (high - low) / 2;
        *(index_word(table, middle, 0) <= offset ? &low : &high) = middle;
    }
    *place =
        (Place){table->functions + index_word(table, low, 4), offset - index_word(table, low, 0)};
    return place->record + table->layout->record_size <= table->all.size;
}

static const uint8_t *record_end(const GoTable *table, Place place)
{
    return table->all.bytes + place.record + table->layout->record_size;
}

static const char *function_name(const GoTable *table, Place place)
{
    return text_at(table, table->names, record_word(table, place, RECORD_NAME));
}

bool go_table_is_before_1_20(const GoTable *table)
{
    return table->layout == &layout_of_1_18;
}

bool go_table_find(const GoTable *table, uint64_t address, GoFunction *function)
{
    Place place;
    if (!find_place(table, address, &place))
        return false;
    uint8_t flags = record_end(table, place)[-FLAGS_BEFORE_END];
    int32_t frame_size = value_at(table, place, RECORD_FRAME_SIZES);
    *function = (GoFunction){function_name(table, place), frame_size, flags & FLAG_OUTERMOST,
                             flags & FLAG_SWITCHES_STACK};
    return function->name && frame_size >= 0;
}

static SourceFrame source_at(const GoTable *table, Place place, const char *function)
{
    int32_t file = value_at(table, place, RECORD_FILES),
            line = value_at(table, place, RECORD_LINES);
    if (file < 0 || line < 0)
        return (SourceFrame){.function = function};
    uint64_t entry = (uint64_t)record_word(table, place, RECORD_UNIT) + file;
    uint32_t name = word_at(&table->all, table->units + 4 * entry);
    return (SourceFrame){function, text_at(table, table->files, name), line};
}

// Where the innermost call that is inlined at that place is described, in the functions' data.
static bool find_inlined_call(const GoTable *table, Place place, uint64_t *call)
{
    uint64_t lists = table->layout->record_size;
    uint64_t list_count = record_word(table, place, RECORD_LIST_COUNT);
    uint8_t data_count = record_end(table, place)[-1];
    if (list_count <= LIST_OF_INLINED_CALLS || data_count <= DATA_OF_INLINED_CALLS)
        return false;
    int32_t number = value_at(table, place, lists + UINT64_C(4) * LIST_OF_INLINED_CALLS);
    *call = record_word(table, place, lists + 4 * (list_count + DATA_OF_INLINED_CALLS)) +
            (uint64_t)number * table->layout->call_size;
    return number >= 0;
}

size_t go_table_sources(const GoTable *table, uint64_t address,
                        SourceFrame frames[SYMBOLS_MAX_INLINE_DEPTH])
{
    Place place;
    if (!find_place(table, address, &place))
        return 0;
    SourceFrame inlined[SYMBOLS_MAX_INLINE_DEPTH - 1]; // the innermost first
    size_t count = 0;
    for (uint64_t call; find_inlined_call(table, place, &call);) {
        const GoBytes *data = &table->function_data;
        const char *name =
            text_at(table, table->names, word_at(data, call + table->layout->call_name));
        if (!name || count == G_N_ELEMENTS(inlined))
            return 0;
        inlined[count++] = source_at(table, place, name);
        place.offset = word_at(data, call + table->layout->call_site);
    }
    SourceFrame outermost = source_at(table, place, function_name(table, place));
    if (!outermost.file)
        return 0;
    frames[0] = outermost;
    for (size_t i = 1; i <= count; i++)
        frames[i] = inlined[count - i];
    return count + 1;
}
