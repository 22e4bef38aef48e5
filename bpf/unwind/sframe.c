#include "bpf/unwind/sframe.h"

#include <string.h>

enum {
    MAGIC = 0xdee2,
    FLAG_SORTED = 1 << 0,
    FLAG_STARTS_ARE_SELF_RELATIVE = 1 << 2,
    NEWEST_VERSION = 3,
    FUNCTION_REPEATS = 1 << 4, // its rows hold for each stub of a PLT, which has built-in rules
    FUNCTION_IS_SIGNAL_FRAME = 1 << 7,
    FUNCTION_TYPE_BITS = 0x1f,
    ROW_IS_BASED_ON_SP = 1 << 0,
    MAX_OFFSETS = 3,
    WIDEST_NUMBER = 2, // as a power of two
};

typedef struct __attribute__((packed)) {
    uint16_t magic;
    uint8_t version, flags, abi;
    int8_t fixed_fp_offset, fixed_return_offset; // 0 if each row gives it
    uint8_t extra_size;
    uint32_t function_count, row_count, rows_size, functions_offset, rows_offset;
} Header;

typedef struct __attribute__((packed)) {
    int32_t start;
    uint32_t size, rows_offset, row_count;
    uint8_t info;
} EntryBefore3;

// Version 3 keeps the rest in front of the function's rows.
typedef struct __attribute__((packed)) {
    int64_t start;
    uint32_t size, rows_offset;
} Entry;

typedef struct __attribute__((packed)) {
    uint16_t row_count;
    uint8_t info, type, repeat_size;
} Attributes;

static const uint8_t ENTRY_SIZES[NEWEST_VERSION + 1] = {[1] = 17, [2] = 20, [3] = 16};

typedef struct {
    int64_t start;
    uint64_t rows; // their position in the section
    uint32_t size, row_count;
    uint8_t info;
    bool has_plain_rows;
} Function;

typedef struct {
    uint32_t start;
    uint8_t info;
    unsigned offset_count;
    int32_t offsets[MAX_OFFSETS];
} Row;

static bool take(const SFrameSection *section, uint64_t *position, void *value, size_t size)
{
    if (*position > section->size || section->size - *position < size)
        return false;
    memcpy(value, section->bytes + *position, size);
    *position += size;
    return true;
}

static bool read_function(const SFrameSection *section, const Header *header, uint64_t position,
                          Function *function)
{
    uint64_t rows = sizeof *header + header->extra_size + header->rows_offset;
    if (header->version < 3) {
        EntryBefore3 entry;
        if (!take(section, &position, &entry, sizeof entry))
            return false;
        *function = (Function){
            entry.start, rows + entry.rows_offset, entry.size, entry.row_count, entry.info, true};
        return true;
    }
    Entry entry;
    Attributes attributes;
    if (!take(section, &position, &entry, sizeof entry))
        return false;
    rows += entry.rows_offset;
    if (!take(section, &rows, &attributes, sizeof attributes))
        return false;
    // Rows of the flexible type, as for a realigned stack, name registers of their own.
    bool is_plain =
        !(attributes.type & FUNCTION_TYPE_BITS) && !(attributes.info & FUNCTION_IS_SIGNAL_FRAME);
    *function =
        (Function){entry.start, rows, entry.size, attributes.row_count, attributes.info, is_plain};
    return true;
}

static bool find_function(const SFrameSection *section, const Header *header, uint64_t address,
                          Function *function, uint64_t *offset)
{
    uint64_t first = sizeof *header + header->extra_size + header->functions_offset;
    uint64_t size = ENTRY_SIZES[header->version];
    for (uint32_t low = 0, high = header->function_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        uint64_t position = first + middle * size, start = section->address;
        if (header->flags & FLAG_STARTS_ARE_SELF_RELATIVE)
            start += position;
        if (!read_function(section, header, position, function))
            return false;
        start += function->start;
        *offset = address - start;
        if (address < start)
            high = middle;
        else if (*offset >= function->size)
            low = middle + 1;
        else
            return true;
    }
    return false;
}

static bool take_row(const SFrameSection *section, uint64_t *position, unsigned start_width,
                     Row *row)
{
    *row = (Row){0};
    if (start_width > WIDEST_NUMBER || !take(section, position, &row->start, 1U << start_width) ||
        !take(section, position, &row->info, 1))
        return false;
    unsigned width = row->info >> 5 & 3;
    row->offset_count = row->info >> 1 & 15;
    if (width > WIDEST_NUMBER || row->offset_count > MAX_OFFSETS)
        return false;
    for (unsigned i = 0; i < row->offset_count; i++) {
        uint32_t bits = 0, sign = 1U << ((8U << width) - 1);
        if (!take(section, position, &bits, 1U << width))
            return false;
        row->offsets[i] = (int32_t)((bits ^ sign) - sign);
    }
    return true;
}

static void convert(const Header *header, const Row *row, const Arch *arch, Rule *rule)
{
    *rule = (Rule){
        .kind = row->offset_count ? RULE_CALL : RULE_ROOT,
        .loses_unlisted = true,
        .return_register = arch->return_register,
        .cfa = {.base = row->info & ROW_IS_BASED_ON_SP ? arch->sp : arch->fp,
                .offset = row->offsets[0]},
    };
    unsigned next = 1;
    if (header->fixed_return_offset)
        rule_save(rule, arch->return_register, BASE_CFA, header->fixed_return_offset);
    else if (next < row->offset_count)
        rule_save(rule, arch->return_register, BASE_CFA, row->offsets[next++]);
    if (next < row->offset_count)
        rule_save(rule, arch->fp, BASE_CFA, row->offsets[next]);
}

bool sframe_rule(const SFrameSection *section, const Arch *arch, uint64_t address, Rule *rule)
{
    Header header;
    Function function;
    uint64_t position = 0, offset;
    if (!take(section, &position, &header, sizeof header) || header.magic != MAGIC ||
        header.version < 1 || header.version > NEWEST_VERSION || !(header.flags & FLAG_SORTED) ||
        !find_function(section, &header, address, &function, &offset) ||
        (function.info & FUNCTION_REPEATS) || !function.has_plain_rows)
        return false;
    position = function.rows;
    bool is_found = false;
    for (uint32_t i = 0; i < function.row_count; i++) {
        Row row;
        if (!take_row(section, &position, function.info & 15, &row))
            return false;
        if (row.start > offset)
            break;
        convert(&header, &row, arch, rule);
        is_found = true;
    }
    return is_found;
}
