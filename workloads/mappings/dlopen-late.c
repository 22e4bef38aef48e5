// The program has been sampled for a while when it loads a library and works in it. A profiler
// that read the memory map once has neither names nor unwind rules for the library.
// part late.so: -DLIBRARY=late
#include "library.h"

#ifndef PART_LIBRARY
static FT_FRAME void spin_before_dlopen(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME void call_late_library(Library library, unsigned long rounds)
{
    library.spin(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("early", rounds)
        spin_before_dlopen(rounds);

    FT_PROVE(!ft_is_mapped("+late.so"), "the library was loaded too early");
    Library library = library_load(ft_part("late.so"), "late");
    library_warm_up(library, "late");
    FT_PHASE ("late", rounds)
        call_late_library(library, rounds);
    ft_finish();
}
#endif
