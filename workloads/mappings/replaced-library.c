// A loaded library's file is replaced, and the new one is loaded too: two different files are
// mapped under one path. A profiler that knows a file by its path gives both the same names.
// part old.so: -DLIBRARY=old
// part new.so: -DLIBRARY=new
#include "library.h"

#ifndef PART_LIBRARY
static FT_FRAME void spin_under_old(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME void spin_under_new(unsigned long rounds)
{
    FT_SPIN(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    const char *path = ft_copy(ft_part("old.so"), ft_scratch("libplugin.so"));
    const char *upgrade = ft_copy(ft_part("new.so"), ft_scratch("upgrade"));
    Library old = library_load(path, "old");
    ft_gate();

    FT_CHECK(rename(upgrade, path) == 0);
    // Given the same spelling, dlopen would return the old library.
    Library fresh = library_load(ft_scratch("./libplugin.so"), "new");
    FT_PROVE(ft_is_mapped("/libplugin.so (deleted)"), "the old library was not replaced");
    library_warm_up(old, "both");
    library_warm_up(fresh, "both");
    FT_PHASE ("both", rounds) {
        old.call(spin_under_old, rounds);
        fresh.call(spin_under_new, rounds);
    }
    ft_finish();
}
#endif
