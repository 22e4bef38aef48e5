// lld packs segments tightly in the file, so the code's address is not its offset, as it is with
// GNU ld. A profiler that takes one for the other looks up names and unwind rules a page away.
// needs: ld.lld lld
// build: -fuse-ld=lld
#include "own_image.h"

static FT_FRAME void spin_in_lld_program(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME void call_in_lld_program(unsigned long rounds)
{
    spin_in_lld_program(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(own_file_address(spin_in_lld_program) != own_file_offset(spin_in_lld_program),
             "the linker kept the code at its file offset");
    ft_gate();
    FT_PHASE ("linked", rounds)
        call_in_lld_program(rounds);
    ft_finish();
}
