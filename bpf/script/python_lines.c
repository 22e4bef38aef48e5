#include "bpf/script/python_lines.h"

enum {
    ENTRY_MARK = 0x80,
    FORM_NEXT_LINES = 10, // and 11 and 12: so many lines on
    FORM_NO_COLUMNS = 13,
    FORM_LONG = 14,
    FORM_NO_LINE = 15,
    INSTRUCTION_BYTES = 2,
    STEP_NO_LINE = -128, // in 3.10
};

// Six bits a byte, with the sign in the lowest.
static int64_t read_signed(const uint8_t *at, const uint8_t *end)
{
    uint64_t value = 0;
    for (unsigned shift = 0; at < end && shift < 36; at++, shift += 6) {
        value |= (uint64_t)(*at & 0x3f) << shift;
        if (!(*at & 0x40))
            break;
    }
    return value & 1 ? -(int64_t)(value >> 1) : (int64_t)(value >> 1);
}

// Each entry starts with a byte that has its top bit set, a form, and the number of instructions
// that it covers.
static int64_t line_of_3_11(const uint8_t *table, size_t size, int64_t line, int64_t offset)
{
    int64_t covered = 0;
    for (size_t i = 0; i < size; i++) {
        if (!(table[i] & ENTRY_MARK))
            continue;
        unsigned form = table[i] >> 3 & 0xf;
        if (form == FORM_NO_COLUMNS || form == FORM_LONG)
            line += read_signed(table + i + 1, table + size);
        else if (form >= FORM_NEXT_LINES && form != FORM_NO_LINE)
            line += form - FORM_NEXT_LINES;
        covered += (int64_t)((table[i] & 7) + 1) * INSTRUCTION_BYTES;
        if (offset < covered)
            return form == FORM_NO_LINE ? 0 : line;
    }
    return 0;
}

// Pairs of bytes: the size of some instructions, and the step to their line.
static int64_t line_of_3_10(const uint8_t *table, size_t size, int64_t line, int64_t offset)
{
    int64_t covered = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        int step = table[i + 1] < 0x80 ? table[i + 1] : table[i + 1] - 0x100;
        line += step == STEP_NO_LINE ? 0 : step;
        covered += table[i];
        if (offset < covered)
            return step == STEP_NO_LINE ? 0 : line;
    }
    return 0;
}

// Pairs of bytes: the size of some instructions, and the step to the line of those that follow.
static int64_t line_of_3_9(const uint8_t *table, size_t size, int64_t line, int64_t offset)
{
    int64_t covered = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        covered += table[i];
        if (offset < covered)
            break;
        line += (int8_t)table[i + 1];
    }
    return line;
}

uint32_t python_line(enum line_table_form form, const uint8_t *table, size_t size,
                     uint32_t first_line, int64_t offset)
{
    if (offset < 0) // it has not begun to run
        return first_line;
    int64_t line = form == LINES_OF_3_9    ? line_of_3_9(table, size, first_line, offset)
                   : form == LINES_OF_3_10 ? line_of_3_10(table, size, first_line, offset)
                                           : line_of_3_11(table, size, first_line, offset);
    return line < 0 || line > INT32_MAX ? 0 : line;
}
