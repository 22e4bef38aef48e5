#include "harness/model/glob.h"

static const char *next_character(const char *text, const char *end)
{
    do
        text++;
    while (text < end && (*text & 0xc0) == 0x80);
    return text;
}

// Only the latest star is ever retried, so the time is at most the product of the two lengths.
bool glob_matches(const char *glob, const char *text, size_t length)
{
    const char *end = text + length;
    const char *after_star = NULL, *star_covers_to = NULL;
    while (text < end) {
        if (*glob == '*') {
            after_star = ++glob;
            star_covers_to = text;
        } else if (*glob == '?') {
            glob++;
            text = next_character(text, end);
        } else if (*glob && *glob == *text) {
            glob++;
            text++;
        } else if (after_star) {
            glob = after_star;
            text = star_covers_to = next_character(star_covers_to, end);
        } else {
            return false;
        }
    }
    while (*glob == '*')
        glob++;
    return !*glob;
}
