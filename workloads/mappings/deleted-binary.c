// A copy of the program deletes itself before the profiler attaches, as an upgrade does to a
// running server. A profiler that opens the path from the memory map finds nothing there, and
// names only the leaf, which is in a library that stays.
// part kept.so: -DLIBRARY=kept
#include "library.h"

#ifndef PART_LIBRARY
#include <unistd.h>

static FT_FRAME void call_from_deleted_program(Library library, unsigned long rounds)
{
    library.spin(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    const char *copy = ft_scratch("doomed");
    skip_if_noexec(ft_scratch("."));
    if (!ft_is("copy"))
        ft_exec(ft_copy(ft_program(), copy), "copy");
    FT_CHECK(unlink(copy) == 0);
    FT_PROVE(ft_is_mapped("/doomed (deleted)"), "the program's file still exists");
    Library library = library_load(ft_part("kept.so"), "kept");
    ft_gate();
    library_warm_up(library, "deleted");
    FT_PHASE ("deleted", rounds)
        call_from_deleted_program(library, rounds);
    ft_finish();
}
#endif
