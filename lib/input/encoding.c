#include "lib/input/encoding.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum {
    HEAD_BYTES = 4096,
    LONGEST_CHARACTER_BYTES = 4,
};

static const struct {
    const char *name, *mark;
    size_t mark_size;
    int ascii_byte; // which byte of a UTF-16 unit holds an ASCII character, or -1
} encodings[] = {
    {"UTF-32LE", "\xff\xfe\0\0", 4, -1},
    {"UTF-32BE", "\0\0\xfe\xff", 4, -1},
    {"UTF-16LE", "\xff\xfe", 2, 0},
    {"UTF-16BE", "\xfe\xff", 2, 1},
};

typedef struct {
    const char *name;
    GIConv converter;
    char pending[HEAD_BYTES]; // converted, and not handed on yet
    size_t start, end;
} Transcoder;

static bool is_text_byte(uint8_t byte)
{
    return byte >= ' ' || g_ascii_isspace(byte);
}

static size_t count_controls(Bytes bytes)
{
    size_t controls = 0;
    for (size_t i = 0; i < MIN(bytes.size, HEAD_BYTES); i++)
        controls += !is_text_byte(bytes.data[i]) && bytes.data[i] != '\x1b';
    return controls;
}

bool encoding_is_text(Bytes bytes)
{
    size_t size = MIN(bytes.size, HEAD_BYTES);
    return !memchr(bytes.data, '\0', size) && count_controls(bytes) <= 2 + size / 32;
}

bool encoding_may_be_binary(Bytes bytes)
{
    return count_controls(bytes) > 0;
}

// Without a mark, UTF-16 shows by the zero byte beside each of its first ASCII characters.
static bool is_unmarked_utf16(Bytes head, int ascii_byte)
{
    size_t units = MIN(head.size / 2, 16), ascii = 0;
    for (size_t i = 0; i < units && ascii_byte >= 0; i++)
        ascii += is_text_byte(head.data[2 * i + ascii_byte]) && !head.data[2 * i + 1 - ascii_byte];
    return units >= 2 && ascii > units * 3 / 4;
}

static void convert_some(Input *input, Transcoder *transcoder)
{
    Input *inner = input_inner(input);
    Bytes bytes = input_peek(inner, LONGEST_CHARACTER_BYTES);
    char *from = (char *)bytes.data, *to = transcoder->pending;
    gsize from_left = MIN(bytes.size, HEAD_BYTES), to_left = sizeof transcoder->pending;
    g_iconv(transcoder->converter, &from, &from_left, &to, &to_left);
    if (bytes.size > 0 && to == transcoder->pending)
        input_fail(input, "byte %" PRIu64 ": the %s text is %s", input_offset(inner),
                   transcoder->name, errno == EINVAL ? "cut short" : "not valid");
    input_skip(inner, from - (char *)bytes.data);
    transcoder->start = 0;
    transcoder->end = to - transcoder->pending;
}

static size_t read_transcoded(Input *input, void *state, uint8_t *buffer, size_t size)
{
    Transcoder *transcoder = state;
    if (transcoder->start == transcoder->end)
        convert_some(input, transcoder);
    size = MIN(size, transcoder->end - transcoder->start);
    memcpy(buffer, transcoder->pending + transcoder->start, size);
    transcoder->start += size;
    return size;
}

static void transcoder_free(void *state)
{
    Transcoder *transcoder = state;
    g_iconv_close(transcoder->converter);
    g_free(transcoder);
}

static Input *transcode(Input *input, const char *name)
{
    static const InputSource source = {read_transcoded, transcoder_free};
    Transcoder transcoder = {.name = name, .converter = g_iconv_open("UTF-8", name)};
    if ((intptr_t)transcoder.converter == -1) {
        input_fail(input, "this system cannot convert %s; save the file as UTF-8", name);
        return input;
    }
    return input_filter(input, &source, g_memdup2(&transcoder, sizeof transcoder));
}

static Input *to_utf8(Input *input)
{
    Bytes head = input_peek(input, HEAD_BYTES);
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++)
        if (bytes_start_with(head, encodings[i].mark, encodings[i].mark_size) ||
            is_unmarked_utf16(head, encodings[i].ascii_byte))
            return transcode(input, encodings[i].name);
    return input;
}

static size_t read_returns_as_line_feeds(Input *input, void *state G_GNUC_UNUSED, uint8_t *buffer,
                                         size_t size)
{
    Bytes bytes = input_peek(input_inner(input), 1);
    size = MIN(size, bytes.size);
    for (size_t i = 0; i < size; i++)
        buffer[i] = bytes.data[i] == '\r' ? '\n' : bytes.data[i];
    input_skip(input_inner(input), size);
    return size;
}

Input *encoding_normalize(Input *input)
{
    static const InputSource line_feeds = {read_returns_as_line_feeds, g_free};
    input = to_utf8(input);
    if (bytes_start_with(input_peek(input, 3), "\xef\xbb\xbf", 3))
        input_skip(input, 3);
    Bytes head = input_peek(input, 2 * HEAD_BYTES);
    if (!encoding_may_be_binary(head) && memchr(head.data, '\r', MIN(head.size, HEAD_BYTES)) &&
        !memchr(head.data, '\n', head.size))
        return input_filter(input, &line_feeds, NULL);
    return input;
}
