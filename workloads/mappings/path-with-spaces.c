// The code runs from a folder and a file whose names have spaces. A profiler that splits the lines
// of the memory map at blanks opens only the first word of the path, and names nothing in it.
// part spaced.so: -DLIBRARY=spaced
#include "library.h"

#ifndef PART_LIBRARY
#include <sys/stat.h>

#define FOLDER "My  Plugins (new)"
#define PATH FOLDER "/plugin 2.so"

static FT_FRAME void call_spaced_library(Library library, unsigned long rounds)
{
    library.spin(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_CHECK(mkdir(ft_scratch(FOLDER), 0700) == 0 || errno == EEXIST);
    Library library = library_load(ft_copy(ft_part("spaced.so"), ft_scratch(PATH)), "spaced");
    FT_PROVE(ft_is_mapped(PATH), "the memory map does not show the spaces");
    ft_gate();
    library_warm_up(library, "spaced");
    FT_PHASE ("spaced", rounds)
        call_spaced_library(library, rounds);
    ft_finish();
}
#endif
