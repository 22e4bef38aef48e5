// One alternative of a pattern: its frames, and the search for them in a stack.
#pragma once

#include "harness/model/spelling.h"
#include "lib/error.h"
#include "lib/profile.h"

enum {
    SEQUENCE_MAX_WORDS = 256,
    SEQUENCE_MAX_STEPS = 16383, // frames, with each repeat spelt out
};

// A word that stands for a frame, or for a number of like frames.
typedef struct {
    char *text;          // as written, without the repeat
    char *function;      // a glob; NULL for <error>
    Spelling spelling;   // of that glob
    Spellings spellings; // that its case's runtime has
    char *module;        // a glob; NULL for any
    char *marker;        // the name of a line in the source; NULL for any line
    char *file;          // the base name of the marker's file, once it has been found
    uint32_t line;
    size_t written_at; // its line in the expectation
    bool kernel;
    bool after_gap; // "..." comes before it
    unsigned repeat;
} Element;

typedef struct {
    GStrv words;
    Element *elements;
    unsigned element_count;
    unsigned steps;   // the sum of their repeats
    bool at_root;     // the first element must be the outermost frame
    bool at_leaf;     // the last element must be the innermost user frame
    bool sees_kernel; // else kernel frames are passed over
} Sequence;

Sequence *sequence_new(const char *const *words, GError **error);
void sequence_free(Sequence *sequence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sequence, sequence_free)

void element_set_spellings(Element *element, Spellings spellings);

bool element_matches(const Element *element, const Frame *frame);

typedef enum {
    TOWARDS_LEAF = 1,
    TOWARDS_ROOT = -1,
} Direction;

// How far a search got, starting from one end of the sequence.
typedef struct {
    bool matched;
    unsigned steps; // the most that fit
    int frame;      // the index of the frame that fit the last of those, or -1
} Progress;

Progress sequence_search(const Sequence *sequence, const Stack *stack, Direction direction);
