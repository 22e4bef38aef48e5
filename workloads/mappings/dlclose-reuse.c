// A library is unloaded, and another of the same size takes its address. A profiler that keeps one
// memory map for the whole run gives the samples of one library the names of the other.
// part first.so: -DLIBRARY=first
// part second.so: -DLIBRARY=second
#include "library.h"

#ifndef PART_LIBRARY
#include <dlfcn.h>

static FT_FRAME void spin_under_first(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME void spin_under_second(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static void work_in(Library library, Work *leaf)
{
    library_warm_up(library, "both");
    FT_PHASE_SHARE ("both", 0.5, rounds)
        library.call(leaf, rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    Library first = library_load(ft_part("first.so"), "first");
    work_in(first, spin_under_first);
    FT_PROVE(dlclose(first.handle) == 0, "%s", dlerror());

    Library second = library_load(ft_part("second.so"), "second");
    FT_PROVE(second.call == first.call, "the second library did not take the first one's address");
    work_in(second, spin_under_second);
    ft_finish();
}
#endif
