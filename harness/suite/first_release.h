// The checks of release 0.1.0. Its baselines list only failures, so it takes this list to tell what
// else they knew of.
#pragma once

#include "lib/error.h"

typedef enum {
    RELEASED_NOT,
    RELEASED_AS_IT_IS,
    RELEASED_OTHERWISE, // it has been changed, so that a profiler may now fare differently
} Released;

typedef struct FirstRelease FirstRelease;

FirstRelease *first_release_load(GError **error);
void first_release_free(FirstRelease *release);

Released first_release_find(const FirstRelease *release, const char *case_id, const char *check);
