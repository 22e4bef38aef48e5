#include "harness/formats/tests/reading.h"

#include <inttypes.h>
#include <string.h>

Bytes bytes_of(const char *text)
{
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

static void append_letters(GString *text, unsigned bits, const char *letters)
{
    for (unsigned i = 0; letters[i]; i++)
        if (bits & 1U << i)
            g_string_append_c(text, letters[i]);
}

static void append_stack(GString *text, const Stack *stack)
{
    g_string_append_printf(text, " | %d/%d %s: ", stack->pid, stack->tid,
                           stack->thread_name ? stack->thread_name : "-");
    for (uint32_t i = 0; i < stack->depth; i++) {
        const Frame *frame = stack->frames[i];
        g_string_append_printf(text, "%s%s%s%s%s", i > 0 ? ";" : "",
                               frame->function ? frame->function : "-", frame->module ? "@" : "",
                               frame->module ? frame->module->path : "", frame->flags ? "!" : "");
        append_letters(text, frame->flags, "kieu");
    }
    g_string_append_printf(text, " %g", stack->count);
}

char *describe_reading(Bytes bytes, const ReadOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Profile) profile =
        formats_read_profile_from(input_from_bytes("in", bytes), NULL, options, &error);
    if (!profile)
        return g_strconcat("error: ", error->message, NULL);
    GString *text = g_string_new(profile->format);
    g_string_append_c(text, ' ');
    append_letters(text, profile->carries, "nmptck");
    if (profile->period_ns > 0)
        g_string_append_printf(text, " period=%" PRIu64, profile->period_ns);
    for (guint i = 0; i < profile->stacks->len; i++)
        append_stack(text, profile->stacks->pdata[i]);
    return g_string_free(text, false);
}

void check_reading(const char *name, Bytes bytes, const ReadOptions *options, const char *expected)
{
    g_autofree char *seen = describe_reading(bytes, options);
    if (!g_pattern_match_simple(expected, seen))
        fail_msg("%s:\nexpected %s\n     got %s", name, expected, seen);
}

void check_rows(const ReadingRow *rows, size_t count)
{
    for (size_t i = 0; i < count; i++)
        check_reading(rows[i].name, bytes_of(rows[i].text), NULL, rows[i].expected);
}
