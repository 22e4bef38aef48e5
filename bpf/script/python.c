#include "bpf/script/python.h"

#include "lib/symbols/sections.h"

#include <glib.h>
#include <string.h>

#define OFFSETS_COOKIE "xdebugpy"
#define EVALUATOR "_PyEval_EvalFrameDefault"

enum {
    FINAL_3_9 = 0x030900f0,
    FINAL_3_10 = 0x030a00f0,
    FREE_THREADED_FLAG = 16,
    STRING_EXTRA = 16, // from 3.12 on, what a text that is not ASCII has before its characters
    LAST_PUBLISHED_FIELD = offsetof(struct python_offsets, code_copies) / sizeof(__u16),
    FREE_THREADED_OBJECT_EXTRA = 16,
    FREE_THREADED_STATE_SHIFT = 6, // a field of two bits has become a byte
};

// From 3.13 on, the interpreter's state begins with a table of offsets. These rows then say where
// in that table each one is, or 0 if it has none.
static const struct {
    unsigned minor;
    bool is_published;
    struct python_offsets offsets;
} versions[] = {
    // clang-format off
    {9, false, {32, 0, 8, 8, 176, 0, 24, 24, 32, 104, 0, 104, 112, 120, 40, 0, 48,
                .other_text = 72, .instruction_step = 1, .frame_mark = 72, .running_mark = 0,
                .line_table_form = LINES_OF_3_9}},
    {10, false, {32, 0, 8, 8, 176, 0, 24, 24, 32, 96, 0, 104, 112, 120, 40, 0, 48,
                 .other_text = 72, .instruction_step = 2, .frame_mark = 80, .running_mark = -1,
                 .line_table_form = LINES_OF_3_10}},
    {11, false, {40, 0, 16, 8, 152, 160, 56, 48, 32, 56, 69, 112, 128, 136, 72, 184, 48,
                 .other_text = 72, .has_native_record = true, .record_frame = 8,
                 .record_previous = 16}},
    {12, false, {40, 0, 72, 8, 136, 144, 56, 8, 0, 56, 70, 112, 128, 136, 68, 192, 40,
                 .other_text = 56, .has_native_record = true}},
    {13, true, {40, 64, 72, 168, 192, 200, 184, 232, 240, 248, 264, 280, 296, 304, 312, 344,
                .ascii_text = 560}},
    {14, true, {40, 64, 72, 192, 216, 224, 208, 256, 264, 272, 288, 320, 336, 344, 352, 384,
                .ascii_text = 640, .frame_copy_number = 304, .code_copies = 392}},
    {15, true, {40, 64, 72, 192, 240, 248, 208, 320, 328, 336, 352, 384, 400, 408, 416, 448,
                .ascii_text = 736, .thread_base_frame = 216, .frame_copy_number = 368,
                .code_copies = 456}},
    // clang-format on
};

static bool read_word(Elf *elf, uint64_t address, uint64_t *word)
{
    Section section;
    size_t size = 0;
    const uint8_t *bytes =
        section_at(elf, address, &section) ? section_bytes(&section, &size) : NULL;
    if (!bytes || size < sizeof *word || address - section.header.sh_addr > size - sizeof *word)
        return false;
    memcpy(word, bytes + (address - section.header.sh_addr), sizeof *word);
    return true;
}

static bool read_published_offsets(Elf *elf, struct interpreter *interpreter)
{
    uint64_t word, is_free_threaded;
    if (!read_word(elf, interpreter->state, &word) ||
        memcmp(&word, OFFSETS_COOKIE, sizeof word) != 0 ||
        !read_word(elf, interpreter->state + FREE_THREADED_FLAG, &is_free_threaded))
        return false;
    __u16 fields[LAST_PUBLISHED_FIELD + 1];
    memcpy(fields, &interpreter->python, sizeof fields);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        if (fields[i] == 0)
            continue;
        if (!read_word(elf, interpreter->state + fields[i], &word) || word > UINT16_MAX)
            return false;
        fields[i] = word;
    }
    memcpy(&interpreter->python, fields, sizeof fields);
    interpreter->python.other_text = interpreter->python.ascii_text + STRING_EXTRA;
    if (!is_free_threaded)
        return true;
    interpreter->python.object_extra = FREE_THREADED_OBJECT_EXTRA;
    interpreter->python.string_state_shift = FREE_THREADED_STATE_SHIFT;
    return interpreter->python.code_copies != 0; // 3.13 has none, and other strings
}

// A read must not go further: a frame can be the last thing in its mapping.
static bool measure_structures(struct interpreter *interpreter)
{
    const struct python_offsets *at = &interpreter->python;
    size_t frame_words = MAX(MAX(at->frame_previous, at->frame_code), at->frame_instruction);
    size_t code_words =
        MAX(MAX(at->code_file, at->code_name), MAX(at->code_line_table, at->code_first_line));
    size_t frame_size = MAX(frame_words + sizeof(uint64_t), at->frame_owner + 1U);
    frame_size = MAX(frame_size, at->frame_copy_number + sizeof(uint32_t));
    size_t code_size = code_words + sizeof(uint64_t);
    interpreter->frame_size = frame_size;
    interpreter->code_size = code_size;
    return MAX(frame_size, code_size) <= PYTHON_COPY_SIZE;
}

// As PY_VERSION_HEX has it; 0 if it is before 3.9. Until 3.11, only the functions that each version
// added tell.
static uint64_t read_version(Elf *elf, uint32_t table)
{
    uint64_t address, version;
    if (section_find_symbol(elf, table, "Py_Version", &address))
        return read_word(elf, address, &version) ? version : 0;
    if (section_find_symbol(elf, table, "_PyFrame_MakeAndSetFrameObject", &address))
        return 0; // a later one, whose linker has dropped Py_Version
    if (section_find_symbol(elf, table, "PyIter_Send", &address))
        return FINAL_3_10;
    return section_find_symbol(elf, table, "PyCMethod_New", &address) ? FINAL_3_9 : 0;
}

// A program that only uses libpython can define its variables, as copies, but not its functions.
// One that holds the interpreter itself need not export it.
static bool find_symbol_table(Elf *elf, uint32_t *table)
{
    uint64_t address;
    Section section;
    *table = SHT_DYNSYM;
    if (section_find_symbol(elf, *table, "PyEval_EvalCode", &address))
        return true;
    *table = SHT_SYMTAB;
    return section_named(elf, ".PyRuntime", &section);
}

static AddressRange find_function(Elf *elf, uint32_t table, const char *name)
{
    GElf_Sym symbol;
    if (!section_find_definition(elf, table, name, &symbol))
        return (AddressRange){0, 0};
    return (AddressRange){symbol.st_value, symbol.st_value + symbol.st_size};
}

bool python_recognise(Elf *elf, InterpreterFile *file)
{
    uint32_t table;
    if (!find_symbol_table(elf, &table))
        return false;
    uint64_t version = read_version(elf, table), state, code_type;
    *file = (InterpreterFile){.version = "a Python before 3.9 or without symbols"};
    if (!version || !section_find_symbol(elf, table, "PyCode_Type", &code_type) ||
        !section_find_symbol(elf, table, "_PyRuntime", &state))
        return true;
    file->evaluator[0] = find_function(elf, table, EVALUATOR);
    file->evaluator[1] = find_function(elf, SHT_SYMTAB, EVALUATOR ".cold");
    unsigned major = version >> 24 & 0xff, minor = version >> 16 & 0xff;
    bool is_final = (version >> 4 & 0xf) >= 0xc; // layouts change until the first candidate
    g_snprintf(file->version, sizeof file->version, "this build of Python %u.%u", major, minor);
    for (size_t i = 0; i < G_N_ELEMENTS(versions); i++) {
        if (major != 3 || minor != versions[i].minor || !is_final ||
            gelf_getclass(elf) != ELFCLASS64)
            continue;
        file->interpreter = (struct interpreter){state, code_type, .python = versions[i].offsets};
        file->is_known =
            (!versions[i].is_published || read_published_offsets(elf, &file->interpreter)) &&
            measure_structures(&file->interpreter);
    }
    return true;
}

void python_move(InterpreterFile *file, uint64_t bias)
{
    file->interpreter.state += bias;
    file->interpreter.code_type += bias;
    for (size_t i = 0; i < G_N_ELEMENTS(file->evaluator); i++) {
        file->evaluator[i].start += bias;
        file->evaluator[i].end += bias;
    }
}

bool python_evaluates_at(const InterpreterFile *file, uint64_t address)
{
    for (size_t i = 0; i < G_N_ELEMENTS(file->evaluator); i++)
        if (address >= file->evaluator[i].start && address < file->evaluator[i].end)
            return true;
    return false;
}
