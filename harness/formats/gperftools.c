// gperftools' CPU profile: machine words that give a header, records of "count, depth, addresses"
// and a trailer; then the text of /proc/PID/maps.
#include "harness/formats/measures.h"
#include "harness/formats/readers.h"

#include <string.h>

enum {
    HEADER_WORDS = 5,
    JAVA_VERSION = 1,
};

typedef struct {
    Bytes file;
    size_t word_size;
    bool is_big_endian;
    size_t count;
} Words;

static uint64_t word_at(const Words *words, size_t index)
{
    const uint8_t *bytes = words->file.data + index * words->word_size;
    uint64_t word = 0;
    for (size_t i = 0; i < words->word_size; i++)
        word = word << 8 | bytes[words->is_big_endian ? i : words->word_size - 1 - i];
    return word;
}

// The header starts with the words 0 and 3, which tell their size and byte order.
static bool find_words(Bytes file, Words *words)
{
    for (int layout = 0; layout < 4; layout++) {
        size_t size = layout & 1 ? 4 : 8;
        *words = (Words){file, size, layout & 2, file.size / size};
        if (words->count >= 3 && word_at(words, 0) == 0 && word_at(words, 1) == 3 &&
            word_at(words, 2) <= JAVA_VERSION)
            return true;
    }
    return false;
}

bool gperftools_detect(Bytes head)
{
    Words words;
    return find_words(head, &words);
}

// Finds the index of the trailer, whose three words are 0, 1, 0.
static bool find_trailer(Reader *reader, const Words *words, size_t *trailer)
{
    for (size_t at = HEADER_WORDS;; at += 2 + word_at(words, at + 1)) {
        reader->offset = MIN(at * words->word_size, words->file.size);
        if (at + 3 > words->count || word_at(words, at + 1) > words->count - at - 2)
            return reader_fail(reader, "the file is cut short: the records have no trailer");
        if (word_at(words, at) == 0 && word_at(words, at + 1) == 1 && word_at(words, at + 2) == 0) {
            *trailer = at;
            return true;
        }
    }
}

// Reads "START-LIMIT PERMISSIONS OFFSET DEVICE INODE PATH".
static bool parse_mapping(const char *line, Module *module, bool *is_code)
{
    const char *at = scan_hex(line + strspn(line, SCAN_BLANKS), &module->start);
    at = at && *at == '-' ? scan_hex(at + 1, &module->limit) : NULL;
    if (!at || strlen(at) < strlen(" r-xp 0"))
        return false;
    *is_code = at[3] == 'x';
    at = scan_hex(at + strlen(" r-xp "), &module->file_offset);
    for (int column = 0; at && column < 2; column++) {
        at += strspn(at, SCAN_BLANKS);
        at += strcspn(at, SCAN_BLANKS);
    }
    module->path = at ? at + strspn(at, SCAN_BLANKS) : NULL;
    return at != NULL;
}

static int compare_starts(gconstpointer left, gconstpointer right)
{
    const Module *a = *(const Module *const *)left, *b = *(const Module *const *)right;
    return (a->start > b->start) - (a->start < b->start);
}

static bool read_maps(Reader *reader, Bytes text, GPtrArray *modules)
{
    g_autofree char *program = NULL;
    reader->offset += text.size;
    if (text.size > 0 && text.data[text.size - 1] != '\n')
        return reader_fail(reader, "the file is cut short in its memory map");
    if (!reader_spend(reader, text.size))
        return false;
    while (text.size > 0) {
        g_autofree char *line = bytes_take_line(&text);
        Module module = {0};
        bool is_code = false;
        if (g_str_has_prefix(g_strstrip(line), "build=") && !program)
            program = g_strdup(line + strlen("build="));
        if (!parse_mapping(line, &module, &is_code) || !is_code || !*module.path)
            continue;
        if (program && strcmp(module.path, "$build") == 0)
            module.path = program;
        const Module *stored = reader_module(reader, &module);
        if (!stored)
            return false;
        g_ptr_array_add(modules, (gpointer)stored);
    }
    g_ptr_array_sort(modules, compare_starts);
    return true;
}

static const Module *module_at(const GPtrArray *modules, uint64_t address)
{
    guint low = 0, high = modules->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (((const Module *)modules->pdata[middle])->start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    const Module *module = low > 0 ? modules->pdata[low - 1] : NULL;
    return module && address < module->limit ? module : NULL;
}

static bool read_record(Reader *reader, const Words *words, size_t at, const GPtrArray *modules,
                        GHashTable *frames)
{
    reader->offset = at * words->word_size;
    size_t first = at + 2, end = first + word_at(words, at + 1);
    // Older versions write the leaf twice: once from the signal's context, once by unwinding.
    first += end - first >= 2 && word_at(words, first) == word_at(words, first + 1);
    for (size_t i = first; i < end; i++) {
        uint64_t address = word_at(words, i);
        const Frame *frame = g_hash_table_lookup(frames, &address);
        if (!frame && (frame = reader_frame(reader, &(Frame){.module = module_at(modules, address),
                                                             .address = address})))
            g_hash_table_insert(frames, (gpointer)&frame->address, (gpointer)frame);
        if (!reader_push(reader, frame))
            return false;
    }
    return reader_add(reader, (Stack){.count = word_at(words, at)}, LEAF_FIRST);
}

bool gperftools_read(Reader *reader)
{
    Words words;
    reader->offset = 0;
    if (!find_words(input_rest(reader->input, LIMIT_WHOLE_BYTES), &words))
        return reader_fail(reader, "not the header of a gperftools CPU profile");
    if (word_at(&words, 2) == JAVA_VERSION)
        return reader_fail(reader, "this is the Java variant of the format, which cannot be read");
    size_t trailer = 0;
    if (!find_trailer(reader, &words, &trailer))
        return false;
    reader->profile->carries = CARRIES_MODULES | CARRIES_KERNEL_MARKS;
    reader->profile->timing.carries_period = true;
    reader->profile->period_ns = measures_period_ns(word_at(&words, 3), "us");

    g_autoptr(GPtrArray) modules = g_ptr_array_new();
    reader->offset = (trailer + 3) * words.word_size;
    if (!read_maps(reader, bytes_after(words.file, reader->offset), modules))
        return false;
    g_autoptr(GHashTable) frames = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (size_t at = HEADER_WORDS; at < trailer; at += 2 + word_at(&words, at + 1))
        if (!read_record(reader, &words, at, modules, frames))
            return false;
    return true;
}
