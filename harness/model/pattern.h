// A pattern for stacks: one or more alternatives, each a list of frames from caller to callee.
#pragma once

#include "harness/model/sequence.h"

typedef struct Pattern Pattern;

Pattern *pattern_new(void);
void pattern_free(Pattern *pattern);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pattern, pattern_free)

// Adds an alternative. An error names the word at fault, but no file.
bool pattern_add(Pattern *pattern, const char *const *words, GError **error);

// Notes where the last alternative is written, for errors that are found later.
void pattern_note_line(Pattern *pattern, size_t line);

bool pattern_matches(const Pattern *pattern, const Stack *stack);

// Where a stack that does not match parts from the alternative that it is closest to.
typedef struct {
    double closeness; // from 0, for no frame in common, to 1
    int frame;        // the index of the frame in question, or -1
    char *note;       // the caller frees it
} Parting;

Parting pattern_parting(const Pattern *pattern, const Stack *stack);

// The index of the frame at which the first match in this stack ends, or -1.
int pattern_match_end(const Pattern *pattern, const Stack *stack);

// As in an expectation: "[a, b] or [c]". Borrowed.
const char *pattern_text(const Pattern *pattern);

// The abilities that follow from what it mentions.
unsigned pattern_needs(const Pattern *pattern);

// Whether each alternative names a function in full, with no wildcard.
bool pattern_names_a_function(const Pattern *pattern);

// Whether each alternative of `whole` has all the words of some alternative of `part`.
bool pattern_is_part_of(const Pattern *part, const Pattern *whole);

// Appends copies of its function names and globs, but not a bare `*`, nor any that are there.
void pattern_list_functions(const Pattern *pattern, GPtrArray *functions);

// Appends each Element, borrowed. `pattern` may be NULL.
void pattern_list_elements(const Pattern *pattern, GPtrArray *elements);
