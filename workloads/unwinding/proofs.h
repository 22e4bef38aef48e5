// How a case proves what a profiler will find in its frames.
#pragma once

#include <flametest/workload.h>

// The look-up of libgcc's unwinder, which no header declares. It fills in three base addresses.
const void *_Unwind_Find_FDE(void *address, void *bases[3]);

// Whether an .eh_frame section that the loader knows of has rules for this function.
static inline bool has_eh_frame_rules(void (*function)(unsigned long))
{
    void *bases[3];
    return _Unwind_Find_FDE((void *)function, bases) != NULL;
}

// Asking for its frame's address gives this function a frame record, whatever the flags say.
static FT_FRAME uintptr_t frame_pointer_of_caller(void)
{
    return *(volatile uintptr_t *)__builtin_frame_address(0);
}

// Whether the function that this is inlined into points the frame pointer at its own frame. That
// frame must be small, and its caller's must hold LARGE_FRAME bytes.
enum {
    LARGE_FRAME = 1024
};

static inline __attribute__((always_inline)) bool has_frame_pointer(void)
{
    volatile char local = 0;
    uintptr_t frame_pointer = frame_pointer_of_caller(), here = (uintptr_t)&local;
    return frame_pointer > here - LARGE_FRAME / 4 && frame_pointer < here + LARGE_FRAME / 4;
}

// Gives the calling function a frame of at least this size.
#define PAD_FRAME(bytes)                                                                           \
    char padding[bytes];                                                                           \
    fill_padding(padding, sizeof padding)

// Through a volatile pointer, so that no compiler can tell that the array is never read.
static FT_FRAME void fill_padding(char *volatile padding, size_t size)
{
    memset(padding, 0x5a, size);
}
