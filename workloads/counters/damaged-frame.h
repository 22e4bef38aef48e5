// Work below a frame record that is overwritten for as long as the work lasts. On x86 and arm64
// alike, the record is the caller's frame pointer and then the return address.
#pragma once

#include <flametest/workload.h>

#include <sys/mman.h>
#include <unistd.h>

typedef enum {
    SAVED_FRAME_POINTER,
    RETURN_ADDRESS
} RecordSlot;

// An address in memory that can be neither read nor run, and that nothing else will be mapped at.
static inline uintptr_t forbidden_address(void)
{
    size_t size = 1 << 20;
    char *memory = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    FT_CHECK(memory != MAP_FAILED);
    return (uintptr_t)(memory + size / 2);
}

static FT_FRAME void spin_below_damage(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME void damaged_phase(RecordSlot slot, uintptr_t value)
{
    volatile uintptr_t *record = __builtin_frame_address(0);
    // The upper half is left out, because arm64 may have signed the address there.
    FT_PROVE((uint32_t)record[RETURN_ADDRESS] == (uint32_t)(uintptr_t)__builtin_return_address(0),
             "this processor has another kind of frame record");
    uintptr_t true_value = record[slot];
    record[slot] = value;
    FT_PHASE ("damaged", rounds)
        spin_below_damage(rounds);
    record[slot] = true_value;
}
