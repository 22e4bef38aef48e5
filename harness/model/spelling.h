// The ways in which tools spell one function: with a return type, parameters, a hash or a place.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *name;       // with "." for a JVM's "/"
    char *parameters; // "(int,long)", without spaces; NULL if the tool gave none
} Spelling;

// Those of one runtime. All zeroes stands for every rule, and no pattern.
typedef struct {
    unsigned unused_rules; // bit i is for name i below
    GRegex *pattern;       // where it matches, its first group is the name; may be NULL
} Spellings;

extern const char *const spelling_rule_names[];

// Whether spelling_of could make anything else of it. This is fast.
bool spelling_is_decorated(Spellings spellings, const char *function);

Spelling spelling_of(Spellings spellings, const char *function);
void spelling_clear(Spelling *spelling);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spelling, spelling_clear)

// Whether a profiler's name for a function is the one that a pattern's glob means.
bool spelling_matches(Spellings spellings, const Spelling *wanted, const char *function);
