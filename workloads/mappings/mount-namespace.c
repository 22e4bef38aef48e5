// In a mount namespace of its own, as in a container, the program mounts one library over another
// and loads it. A profiler that opens the path in its own namespace reads the wrong file.
// part outside.so: -DLIBRARY=outside
// part inside.so: -DLIBRARY=inside
#include "library.h"

#ifndef PART_LIBRARY
#include "privilege.h"

#include <sys/mount.h>

static FT_FRAME void spin_under_mounted_library(unsigned long rounds)
{
    FT_SPIN(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    const char *path = ft_part("outside.so");
    gain_privilege_or_skip();
    if (unshare(CLONE_NEWNS) != 0 || mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0 ||
        mount(ft_part("inside.so"), path, NULL, MS_BIND, NULL) != 0)
        ft_skip("it needs a mount namespace: %s", strerror(errno));
    Library library = library_load(path, "inside");
    FT_PROVE(ft_is_mapped("+outside.so"), "the library is not mapped under the other's path");
    ft_gate();
    library_warm_up(library, "mounted");
    FT_PHASE ("mounted", rounds)
        library.call(spin_under_mounted_library, rounds);
    ft_finish();
}
#endif
