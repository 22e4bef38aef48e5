// Text that came from a profile, a profiler or a user, made fit to show. Callers free each result.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Valid UTF-8 in which control characters are spelt out (\x1b), so that it cannot steer a
// terminal or start a new line.
char *text_printable(const char *text);

// The same, but line breaks and tabs stay.
char *text_printable_lines(const char *text);

// The words as one line that a POSIX shell splits into the same words.
char *text_shell_command(const char *const *words);

// Whether a slip of the hand can have made one of the other.
bool text_is_typo_of(const char *word, const char *other);

// The candidate that is the fewest edits away from `word`, borrowed; NULL if there are none.
const char *text_nearest(const char *word, const char *const *candidates);
