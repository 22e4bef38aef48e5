// One library is loaded twice, in two namespaces of the loader. dl_iterate_phdr lists only the
// caller's own namespace, and a table of files by path has room for one address.
// part twice.so: -DLIBRARY=twice
#include "library.h"

#ifndef PART_LIBRARY
#include <dlfcn.h>

FT_SPINNER(spin_under_first_copy)
FT_SPINNER(spin_under_second_copy)

static FT_FRAME void work_in(Library library, Work *leaf)
{
    library_warm_up(library, "both");
    FT_PHASE_SHARE ("both", 0.5, rounds)
        library.call(leaf, rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    Library first = library_load(ft_part("twice.so"), "twice");
    Library second = {.handle = dlmopen(LM_ID_NEWLM, ft_part("twice.so"), RTLD_NOW)};
    FT_PROVE(second.handle, "%s", dlerror());
    second.call = ft_dlsym(second.handle, "twice_call");
    FT_PROVE(second.call != first.call, "the library was not loaded again");
    ft_gate();
    work_in(first, spin_under_first_copy);
    work_in(second, spin_under_second_copy);
    ft_finish();
}
#endif
