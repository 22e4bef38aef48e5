// Whether the cases and checks that a baseline names are there.
#pragma once

#include "harness/baseline/content.h"

typedef enum {
    SUBJECT_EXISTS,
    SUBJECT_RETIRED, // an earlier revision had it
    SUBJECT_NO_CHECK,
    SUBJECT_NO_CASE, // it may be misspelt, or be of a --suite that this run lacks
} Subject;

// Finding the nearest name is slow, and nobody reads more.
enum {
    MOST_PROBLEMS = 100
};

Subject names_look_up(const Baseline *baseline, const Entry *entry);

// "PATH:LINE: ..." for an entry that is about nothing, else NULL. Free it.
char *names_find_problem(const Baseline *baseline, const Entry *entry);
