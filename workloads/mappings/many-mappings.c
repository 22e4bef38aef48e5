// The program loads 600 libraries and works in the first and the last, which lie at the two ends
// of the memory map. A profiler with a table of fixed size loses one of them.
// part first.so: -DLIBRARY=first
// part filler.so: -DLIBRARY=filler -s -Wl,-z,noseparate-code
// part last.so: -DLIBRARY=last
#include "library.h"

#ifndef PART_LIBRARY
enum {
    FILLERS = 598
};

static FT_FRAME void spin_under_first(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME void spin_under_last(unsigned long rounds)
{
    FT_SPIN(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    skip_if_noexec(ft_scratch("."));
    Library first = library_load(ft_part("first.so"), "first");
    void *previous = NULL;
    // Copies, because the loader maps a file only once, however many links lead to it.
    for (int i = 0; i < FILLERS; i++) {
        void *filler = ft_dlopen(ft_copy(ft_part("filler.so"), ft_scratch("filler-%d.so", i)));
        FT_PROVE(filler != previous, "the loader took two copies for one library");
        previous = filler;
    }
    Library last = library_load(ft_part("last.so"), "last");
    ft_gate();
    library_warm_up(first, "both");
    library_warm_up(last, "both");
    FT_PHASE ("both", rounds) {
        first.call(spin_under_first, rounds);
        last.call(spin_under_last, rounds);
    }
    ft_finish();
}
#endif
