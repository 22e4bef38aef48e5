// Counts samples by their locations, which may not have names yet.
#pragma once

#include "bpf/output/namer.h"

typedef struct {
    int32_t pid, tid;
    char thread_name[16];       // padded with zeros
    const Location **locations; // the leaf first
    size_t depth;
} RawStack;

typedef struct Tally Tally;

Tally *tally_new(void);
void tally_free(Tally *tally);

void tally_add(Tally *tally, const RawStack *stack);

// Moves the stacks into the profile, once the namer has finished with it.
void tally_move_to_profile(Tally *tally, Profile *profile);
