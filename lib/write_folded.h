// A profile as folded stacks: a line "root;caller;leaf COUNT" for each distinct list of names.
#pragma once

#include "lib/profile.h"

typedef enum {
    FOLDED_PLAIN = 0,
    FOLDED_MARK_KERNEL = 1 << 0,  // kernel frames end in "_[k]"
    FOLDED_MARK_INLINED = 1 << 1, // inlined ones in "_[i]"
} FoldedFlags;

// The lines, sorted. The caller frees them.
GString *write_folded(const Profile *profile, FoldedFlags flags);
