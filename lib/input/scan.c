#include "lib/input/scan.h"

#include <fnmatch.h>
#include <string.h>

bool bytes_start_with(Bytes bytes, const char *prefix, size_t size)
{
    return bytes.size >= size && memcmp(bytes.data, prefix, size) == 0;
}

Bytes bytes_after(Bytes bytes, size_t count)
{
    count = MIN(count, bytes.size);
    return (Bytes){bytes.data + count, bytes.size - count};
}

char *bytes_take_line(Bytes *text)
{
    if (text->size == 0)
        return NULL;
    const uint8_t *end = memchr(text->data, '\n', text->size);
    size_t length = end ? (size_t)(end - text->data) : text->size;
    char *line = g_strndup((const char *)text->data, length);
    scan_cut_suffix(line, "\r");
    *text = bytes_after(*text, length + 1);
    return line;
}

bool scan_only(const char *text, const char *set)
{
    return *text && !text[strspn(text, set)];
}

bool scan_is_blank(const char *text)
{
    return !text[strspn(text, SCAN_BLANKS)];
}

const char *scan_hex(const char *text, uint64_t *value)
{
    if (text[0] == '0' && text[1] == 'x')
        text += 2;
    uint64_t number = 0;
    size_t digits = 0;
    for (; g_ascii_isxdigit(text[digits]); digits++)
        number = number << 4 | g_ascii_xdigit_value(text[digits]);
    if (digits == 0 || digits > 16)
        return NULL;
    *value = number;
    return text + digits;
}

int32_t scan_id(const char *text)
{
    int64_t id = g_ascii_strtoll(text, NULL, 10);
    return id > 0 && id <= INT32_MAX ? id : 0;
}

bool scan_cut_suffix(char *text, const char *suffix)
{
    if (!g_str_has_suffix(text, suffix))
        return false;
    text[strlen(text) - strlen(suffix)] = '\0';
    return true;
}

uint32_t scan_cut_line_number(char *text)
{
    char *colon = strrchr(text, ':');
    if (!colon || !scan_only(colon + 1, SCAN_DIGITS))
        return 0;
    *colon = '\0';
    return scan_id(colon + 1);
}

bool scan_matches_any(const char *text, const char *const *globs)
{
    for (; *globs; globs++)
        if (fnmatch(*globs, text, 0) == 0)
            return true;
    return false;
}
