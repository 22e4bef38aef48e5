// The program unmaps the page just after its code, and then pages in the middle of it, as one does
// that gives back its start-up code. It works on in the rest, which no event announces anew.
// build: -fno-toplevel-reorder -Wl,-z,separate-code,-z,max-page-size=0x40000
#include "own_image.h"

#include <sys/mman.h>

FT_SPINNER(spin_in_whole_code)
FT_SPINNER(spin_without_neighbour)
FT_SPINNER(spin_before_hole)

static FT_FRAME ON_NEW_PAGE void given_back(void)
{
}

static FT_FRAME ON_NEW_PAGE void spin_after_hole(unsigned long rounds)
{
    FT_SPIN(rounds);
}

// The linker's large pages leave a gap there.
static void *map_page_after_code(void)
{
    void *end = (void *)mapping_of(given_back).end;
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE;
    FT_PROVE(mmap(end, getpagesize(), PROT_READ, flags, -1, 0) == end,
             "there is no room just after the code");
    return end;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    void *neighbour = map_page_after_code();
    ft_gate();
    FT_PHASE ("whole", rounds)
        spin_in_whole_code(rounds);

    FT_CHECK(munmap(neighbour, getpagesize()) == 0);
    FT_PHASE ("no-neighbour", rounds)
        spin_without_neighbour(rounds);

    uintptr_t hole = (uintptr_t)given_back, rest = (uintptr_t)spin_after_hole;
    FT_CHECK(hole < rest && munmap(given_back, rest - hole) == 0);
    FT_PROVE(mapping_of(spin_before_hole).end == hole && mapping_of(spin_after_hole).start == rest,
             "the code has no hole");
    FT_PHASE ("holed", rounds) {
        spin_before_hole(rounds);
        spin_after_hole(rounds);
    }
    ft_finish();
}
