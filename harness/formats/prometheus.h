// A line of Prometheus' text format: NAME{LABEL="VALUE",...} NUMBER [TIMESTAMP].
#pragma once

#include "lib/profile.h"

typedef struct {
    char *name;
    GPtrArray *labels; // a key, its value, the next key, ...; may be NULL
} Series;

Series *series_new(const char *name);
void series_free(Series *series);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Series, series_free)

// Reads a name and its labels, and moves `text` past them. NULL if they are malformed.
Series *series_parse(const char **text);

// Reads what follows them.
bool series_parse_value(const char *text, double *value);

// Whether the series has this name, or what an exporter makes of it: "_" for ".", and "_total".
bool series_is_named(const Series *series, const char *name);

// Whether the series has the selector's name and all of its labels.
bool series_matches(const Series *series, const Series *selector);

// The pid and the name of the process that the labels speak of. The name is borrowed.
Stack series_owner(const Series *series);
