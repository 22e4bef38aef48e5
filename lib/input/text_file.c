#include "lib/input/text_file.h"

#include "lib/input/encoding.h"

char *text_file_read(const char *path, size_t limit_bytes, GError **error)
{
    g_autoptr(Input) input = input_open(path, error);
    if (!input)
        return NULL;
    input = encoding_normalize(input);
    Bytes bytes = input_rest(input, limit_bytes);
    if (!input_check(input, error))
        return NULL;

    const char *text = (const char *)bytes.data, *valid_end;
    bool valid = g_utf8_validate_len(text, bytes.size, &valid_end);
    g_autoptr(GString) clean = g_string_sized_new(bytes.size);
    size_t line = 1;
    for (const char *at = text; at < valid_end; at++) {
        if (at[0] == '\r' && at[1] == '\n')
            continue;
        g_string_append_c(clean, *at == '\r' ? '\n' : *at);
        line += *at == '\r' || *at == '\n';
    }
    if (valid)
        return g_string_free(g_steal_pointer(&clean), false);
    error_at_line(error, input_name(input), line, "%s",
                  *valid_end ? "not valid UTF-8; save the file as UTF-8"
                             : "a NUL byte, so this is not text");
    return NULL;
}
