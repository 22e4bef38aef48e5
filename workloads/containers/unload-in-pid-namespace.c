// Process 1 of a new pid namespace unloads a library, and loads another at its address. If the news
// of the unmapping goes to the wrong pid, the second library gets the names of the first.
// part former.so: -DLIBRARY=former
// part latter.so: -DLIBRARY=latter
#include "../mappings/library.h"

#ifndef PART_LIBRARY
#include "../mappings/privilege.h"

#include <dlfcn.h>

FT_SPINNER(spin_under_former)
FT_SPINNER(spin_under_latter)

static FT_FRAME void replace_library(void)
{
    FT_PROVE(getpid() == 1, "the child is not in a new pid namespace");
    Library former = library_load(ft_part("former.so"), "former");
    library_warm_up(former, "former");
    FT_PHASE_SHARE ("former", 0.5, rounds)
        former.call(spin_under_former, rounds);
    FT_PROVE(dlclose(former.handle) == 0, "%s", dlerror());

    Library latter = library_load(ft_part("latter.so"), "latter");
    FT_PROVE(latter.call == former.call, "the second library did not take the first one's address");
    library_warm_up(latter, "latter");
    FT_PHASE ("latter", rounds)
        latter.call(spin_under_latter, rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (ft_is("contained")) {
        replace_library();
        ft_finish();
    }
    ft_gate();
    gain_privilege_or_skip();
    if (unshare(CLONE_NEWPID) != 0)
        ft_skip("cannot make a pid namespace: %s", strerror(errno));
    ft_spawn("contained", ft_program(), "contained");
    ft_finish();
}
#endif
