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

static bool code_address_is_not_its_offset(void)
{
    const ElfW(Phdr) *segments = (const void *)((const char *)&__ehdr_start + __ehdr_start.e_phoff);
    for (int i = 0; i < __ehdr_start.e_phnum; i++)
        if (segments[i].p_type == PT_LOAD && (segments[i].p_flags & PF_X))
            return segments[i].p_vaddr != segments[i].p_offset;
    return false;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(code_address_is_not_its_offset(), "the linker kept the code at its file offset");
    ft_gate();
    FT_PHASE ("linked", rounds)
        call_in_lld_program(rounds);
    ft_finish();
}
