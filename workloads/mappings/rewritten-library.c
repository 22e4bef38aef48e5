// A plug-in is unloaded, written over as cp does it, and loaded again. Its path, device, inode and
// size are all as before. A profiler that knows a file by those gives both versions the same names.
// part old.so: -DLIBRARY=old
// part new.so: -DLIBRARY=new
#include "library.h"

#ifndef PART_LIBRARY
#include <dlfcn.h>
#include <sys/stat.h>

FT_SPINNER(spin_under_old)
FT_SPINNER(spin_under_new)

static void work_in(Library library, Work *leaf)
{
    library_warm_up(library, "both");
    FT_PHASE_SHARE ("both", 0.5, rounds)
        library.call(leaf, rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    const char *path = ft_copy(ft_part("old.so"), ft_scratch("libplugin.so"));
    Library old = library_load(path, "old");
    ft_gate();
    work_in(old, spin_under_old);
    FT_PROVE(dlclose(old.handle) == 0, "%s", dlerror());

    struct stat before, after;
    FT_CHECK(stat(path, &before) == 0 && stat(ft_copy(ft_part("new.so"), path), &after) == 0);
    FT_PROVE(after.st_ino == before.st_ino && after.st_size == before.st_size,
             "the new library has another inode or size");
    work_in(library_load(path, "new"), spin_under_new);
    ft_finish();
}
#endif
