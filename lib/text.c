#include "lib/text.h"

#include <stdbool.h>
#include <string.h>

static bool reorders_text(gunichar c)
{
    return (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

static char *printable(const char *text, const char *kept)
{
    GString *out = g_string_new(NULL);
    while (*text) {
        gunichar c = g_utf8_get_char_validated(text, -1);
        bool valid = c < (gunichar)-2 && c != 0xfffe && c != 0xffff;
        if (valid && (strchr(kept, *text) || !(g_unichar_iscntrl(c) || reorders_text(c)))) {
            g_string_append_unichar(out, c);
            text = g_utf8_next_char(text);
        } else {
            g_string_append_printf(out, "\\x%02x", (unsigned char)*text++);
        }
    }
    return g_string_free(out, FALSE);
}

char *text_printable(const char *text)
{
    return printable(text, "");
}

char *text_printable_lines(const char *text)
{
    return printable(text, "\n\t");
}

char *text_shell_command(const char *const *words)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=.,/:@%";
    GString *out = g_string_new(NULL);
    for (const char *const *word = words; *word; word++) {
        bool is_plain = **word && !(*word)[strspn(*word, plain)];
        g_autofree char *quoted = is_plain ? g_strdup(*word) : g_shell_quote(*word);
        g_string_append_printf(out, "%s%s", word == words ? "" : " ", quoted);
    }
    return g_string_free(out, FALSE);
}

static size_t edit_distance(const char *from, const char *to)
{
    size_t length = strlen(to);
    g_autofree size_t *row = g_new(size_t, length + 1);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; from[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (from[i] != to[j - 1]);
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

bool text_is_typo_of(const char *word, const char *other)
{
    return edit_distance(word, other) <= MIN(2, strlen(word) / 3);
}

const char *text_nearest(const char *word, const char *const *candidates)
{
    const char *nearest = NULL;
    size_t fewest = G_MAXSIZE;
    g_autofree char *lower = g_ascii_strdown(word, -1);
    for (; *candidates; candidates++) {
        g_autofree char *candidate = g_ascii_strdown(*candidates, -1);
        size_t edits = edit_distance(lower, candidate);
        if (edits < fewest) {
            fewest = edits;
            nearest = *candidates;
        }
    }
    return nearest;
}
