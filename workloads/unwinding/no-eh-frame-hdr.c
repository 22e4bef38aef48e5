// Spins in a library that has .eh_frame but not its index, .eh_frame_hdr, and no frame pointers.
// A profiler that finds the rules only through the index stops at the leaf; one that takes the
// file for damaged loses its names too.
// part unindexed.so: -fomit-frame-pointer -Wl,--no-eh-frame-hdr
// then: grep -qF .eh_frame "$out+unindexed.so"
#include "proofs.h"

#ifdef PART_LIBRARY

static FT_FRAME void spin_in_library(unsigned long rounds)
{
    FT_SPIN(rounds);
}

FT_FRAME void enter_library(unsigned long rounds)
{
    spin_in_library(rounds);
}

FT_FRAME void warm_library_up(unsigned long rounds)
{
    FT_SPIN(rounds);
}

#else

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    void *library = ft_dlopen(ft_part("unindexed.so"));
    void (*enter_library)(unsigned long) = ft_dlsym(library, "enter_library");
    FT_PROVE(!has_eh_frame_rules(enter_library), "the loader knows the library's rules");
    ft_gate();
    ft_warm_up("library", ft_dlsym(library, "warm_library_up"));
    FT_PHASE ("library", rounds)
        enter_library(rounds);
    ft_finish();
}

#endif
