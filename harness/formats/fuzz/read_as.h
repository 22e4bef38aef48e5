// Reads a fuzzer's input as a profile, and checks what comes back.
#pragma once

#include "harness/formats/formats.h"
#include "harness/formats/readers.h"
#include "lib/fuzz/fuzz.h"

// `format` is NULL to detect it. `path` leads to the files beside the profile, or is NULL.
static inline void read_as(const char *format, Bytes bytes, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Profile) profile = formats_read_profile_from(
        input_from_bytes("input", bytes), path, &(ReadOptions){.format = format}, &error);
    fuzz_check_outcome(profile, error);
    for (guint i = 0; profile && i < profile->stacks->len; i++) {
        const Stack *stack = profile->stacks->pdata[i];
        g_assert(stack->count > 0 && stack->depth <= LIMIT_STACK_DEPTH);
        for (uint32_t j = 0; j < stack->depth; j++)
            g_assert(profile_frame(profile, stack->frames[j]) == stack->frames[j]);
    }
}
