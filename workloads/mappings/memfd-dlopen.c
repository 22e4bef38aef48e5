// A library is loaded from a memfd, as unpackers and language runtimes do. The memory map calls it
// "/memfd:plugin (deleted)", which no profiler can open as a path.
// part unpacked.so: -DLIBRARY=unpacked
#include "library.h"

#ifndef PART_LIBRARY
#include <sys/mman.h>

static FT_FRAME void spin_under_memfd_library(unsigned long rounds)
{
    FT_SPIN(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    int memory = memfd_create("plugin", MFD_CLOEXEC);
    if (memory < 0)
        ft_skip("it needs memfd_create: %s", strerror(errno));
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", memory);
    Library library = library_load(ft_copy(ft_part("unpacked.so"), path), "unpacked");
    FT_PROVE(ft_is_mapped("/memfd:plugin"), "the library is not mapped from the memfd");
    ft_gate();
    library_warm_up(library, "memfd");
    FT_PHASE ("memfd", rounds)
        library.call(spin_under_memfd_library, rounds);
    ft_finish();
}
#endif
