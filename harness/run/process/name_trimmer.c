#include "harness/run/process/name_trimmer.h"

#include "lib/input/encoding.h"
#include "lib/input/limits.h"

#include <string.h>

// What ends a line, or a name in some format, is always kept.
#define NAME_ENDS "\n\r;\""

enum {
    HEAD_BYTES = 4096,
    KEPT_BYTES = LIMIT_NAME_BYTES, // at each end
};

struct NameTrimmer {
    GString *head;  // the start of the stream
    GString *piece; // what is being fed, with a NUL after it
    GString *held;  // of the open stretch, from KEPT_BYTES on
    size_t stretch; // the bytes since the last of NAME_ENDS
};

NameTrimmer *name_trimmer_new(void)
{
    NameTrimmer trimmer = {g_string_new(NULL), g_string_new(NULL), g_string_new(NULL), 0};
    return g_memdup2(&trimmer, sizeof trimmer);
}

void name_trimmer_free(NameTrimmer *trimmer)
{
    if (!trimmer)
        return;
    g_string_free(trimmer->head, TRUE);
    g_string_free(trimmer->piece, TRUE);
    g_string_free(trimmer->held, TRUE);
    g_free(trimmer);
}

// JSON may have long runs of numbers.
static bool is_read_by_lines(const GString *head)
{
    const char *first = head->str + strspn(head->str, " \t\r\n\xef\xbb\xbf[");
    return !encoding_may_be_binary((Bytes){(const uint8_t *)head->str, head->len}) && *first != '{';
}

void name_trimmer_flush(NameTrimmer *trimmer, GString *out)
{
    GString *held = trimmer->held;
    size_t cut = held->len > KEPT_BYTES ? held->len - KEPT_BYTES : 0;
    g_string_append_len(out, held->str + cut, (gssize)(held->len - cut));
    g_string_truncate(held, 0);
    trimmer->stretch = 0;
}

static void extend_stretch(NameTrimmer *trimmer, const char *bytes, size_t size, GString *out)
{
    size_t passed = MIN(size, KEPT_BYTES - MIN(trimmer->stretch, KEPT_BYTES));
    g_string_append_len(out, bytes, (gssize)passed);
    trimmer->stretch += size;
    GString *held = g_string_append_len(trimmer->held, bytes + passed, (gssize)(size - passed));
    if (held->len > 8 * KEPT_BYTES)
        g_string_erase(held, 0, (gssize)(held->len - KEPT_BYTES));
}

void name_trimmer_feed(NameTrimmer *trimmer, const char *bytes, size_t size, GString *out)
{
    g_string_append_len(trimmer->head, bytes, (gssize)MIN(size, HEAD_BYTES - trimmer->head->len));
    if (!is_read_by_lines(trimmer->head)) {
        g_string_append_len(out, bytes, (gssize)size);
        return;
    }
    const char *at =
        g_string_append_len(g_string_truncate(trimmer->piece, 0), bytes, (gssize)size)->str;
    for (const char *end = at + size; at < end;) {
        size_t length = strcspn(at, NAME_ENDS);
        extend_stretch(trimmer, at, length, out);
        at += length;
        if (at < end) {
            name_trimmer_flush(trimmer, out);
            g_string_append_c(out, *at++);
        }
    }
}
