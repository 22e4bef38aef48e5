// The ways in which tools spell one function: with a return type, parameters, a hash or a place.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *name;       // with "." for a JVM's "/"
    char *parameters; // "(int,long)", without spaces; NULL if the tool gave none
} Spelling;

// Whether spelling_of could make anything else of it. This is fast.
bool spelling_is_decorated(const char *function);

Spelling spelling_of(const char *function);
void spelling_clear(Spelling *spelling);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spelling, spelling_clear)

// Whether a profiler's name for a function is the one that a pattern's glob means.
bool spelling_matches(const Spelling *wanted, const char *function);
