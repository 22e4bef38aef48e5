// The one GError domain. A message is complete as it stands: it names the file, the place and
// the cause, and the command only puts its own name in front.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define FLAMETEST_ERROR (error_domain())

typedef enum {
    ERROR_INPUT,  // bad usage, or a bad file
    ERROR_SYSTEM, // a system call failed
    ERROR_LIMIT,  // a file that may well be right is past a limit of ours
} ErrorCode;

GQuark error_domain(void);

// Each of these returns false, so that a caller can write `return error_input(...)`.
bool error_input(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

// "PATH:LINE: message".
bool error_at_line(GError **error, const char *path, size_t line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

// The same for a `word` that is not among the `known` ones, which it lists, the nearest first.
// `what` says what the words name, as in "key".
bool error_unknown_word(GError **error, const char *path, size_t line, const char *what,
                        const char *word, const char *const *known);

// Makes the error that was just set an ERROR_LIMIT.
bool error_blame_limit(GError **error);

// "message: text of errno".
bool error_system(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
