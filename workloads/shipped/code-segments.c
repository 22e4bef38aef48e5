// The program has three segments of code, and each lies at another distance from its offset in the
// file. One stack passes through them all. A profiler that works out one load address from the
// first, the last or the largest gets the others wrong.
// build: -Wl,--section-start=.second_code=0x200000 -Wl,--section-start=.third_code=0x500000
#include "../mappings/own_image.h"

static FT_FRAME __attribute__((section(".second_code"))) void spin_in_second(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME __attribute__((section(".third_code"))) void call_in_third(unsigned long rounds)
{
    spin_in_second(rounds);
}

static FT_FRAME void call_in_first(unsigned long rounds)
{
    call_in_third(rounds);
}

static uintptr_t distance_from_offset(const void *function)
{
    return own_file_address(function) - own_file_offset(function);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(distance_from_offset(call_in_first) < distance_from_offset(spin_in_second) &&
                 distance_from_offset(spin_in_second) < distance_from_offset(call_in_third),
             "two of the functions are at one distance from their offsets");
    ft_gate();
    FT_PHASE ("segments", rounds)
        call_in_first(rounds);
    ft_finish();
}
