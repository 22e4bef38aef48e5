// One page in the middle of the code is made writable, as for a hot patch or a breakpoint, which
// cuts the segment into three mappings. A profiler that expects one gets two of them wrong.
// build: -fno-toplevel-reorder
#include "own_image.h"

#include <sys/mman.h>

static FT_FRAME ON_NEW_PAGE void spin_before_split(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME ON_NEW_PAGE void spin_in_writable_page(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME ON_NEW_PAGE void spin_after_split(unsigned long rounds)
{
    FT_SPIN(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (mprotect(spin_in_writable_page, getpagesize(), PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
        ft_skip("code cannot be writable here: %s", strerror(errno));
    Mapping middle = mapping_of(spin_in_writable_page);
    FT_PROVE(mapping_of(spin_before_split).end == middle.start &&
                 mapping_of(spin_after_split).start == middle.end,
             "the code is not in three mappings");
    ft_gate();
    FT_PHASE ("split", rounds) {
        spin_before_split(rounds);
        spin_in_writable_page(rounds);
        spin_after_split(rounds);
    }
    ft_finish();
}
