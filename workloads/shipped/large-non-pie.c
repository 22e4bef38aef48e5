// A program at a fixed address has more code than that address is high, so one number can be both
// an address in it and an offset into it. A profiler that mixes the two in one table, which does no
// harm in a small program, finds the bounds of idle functions in the middle of the busy ones.
// build: -fno-pie -no-pie -Wl,-Ttext-segment=0x400000
#include "../mappings/own_image.h"

// Over 4 MiB of idle functions with unwind rules, which the linker puts before the other code.
__asm__(".pushsection .text.unlikely, \"ax\"\n"
        ".rept 34000\n"
        ".cfi_startproc\n ret\n .cfi_endproc\n"
        ".balign 128, 0\n"
        ".endr\n"
        ".popsection");

// Puts what follows so far into its function that the bounds of an idle one can lie between.
#define LONG_PRELUDE() __asm__ volatile(".rept 160\n nop\n .endr" ::: "memory")

static FT_FRAME void spin_in_far_code(unsigned long rounds)
{
    LONG_PRELUDE();
    FT_SPIN(rounds);
}

static FT_FRAME void call_in_far_code(unsigned long rounds)
{
    LONG_PRELUDE();
    spin_in_far_code(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    uintptr_t offset = (uintptr_t)spin_in_far_code - (uintptr_t)&__ehdr_start;
    FT_PROVE(__ehdr_start.e_type == ET_EXEC && offset > own_segment_of(spin_in_far_code)->p_vaddr,
             "the leaf's offset is not also an address in the code");
    ft_gate();
    FT_PHASE ("far", rounds)
        call_in_far_code(rounds);
    ft_finish();
}
