// The {placeholders} in an adapter's commands.
#pragma once

#include "lib/error.h"

typedef enum {
    PLACEHOLDER_COMMAND,
    PLACEHOLDER_INTERPRETER,
    PLACEHOLDER_PID,
    PLACEHOLDER_HZ,
    PLACEHOLDER_INTERVAL_NS,
    PLACEHOLDER_INTERVAL_US,
    PLACEHOLDER_PROFILE,
    PLACEHOLDER_COUNTERS,
    PLACEHOLDER_DIR,
    PLACEHOLDER_TMP,
    PLACEHOLDER_CGROUP,
    PLACEHOLDER_HERE,
    PLACEHOLDER_LIB,
    PLACEHOLDER_PEERS,
    PLACEHOLDER_COUNT,
} Placeholder;

typedef struct {
    char *text[PLACEHOLDER_COUNT]; // owned; one that is NULL stays as it is written
    GStrv command;                 // borrowed: the words of {command}
} PlaceholderValues;

void placeholder_values_clear(PlaceholderValues *values);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlaceholderValues, placeholder_values_clear)

// Sets {command}, and {interpreter} to what the first line of its program names after "#!".
void placeholder_values_set_command(PlaceholderValues *values, GStrv command);

// Whether any of the words, which may be NULL, holds the placeholder.
bool placeholders_use(char *const *words, Placeholder placeholder);

// Fails on a placeholder that does not exist, or whose bit is not in `allowed`.
bool placeholders_check(char *const *words, unsigned allowed, GError **error);

// A value is never searched for further placeholders. Free the result.
char *placeholders_fill_text(const char *text, const PlaceholderValues *values);

// A word that is just {command} becomes that command's words. Inside a longer word, as for
// `sh -c`, it becomes one line quoted for a shell.
GStrv placeholders_fill(char *const *words, const PlaceholderValues *values);
