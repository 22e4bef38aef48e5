// A library without frame pointers has SFrame, and no .eh_frame.
// requires: -Wa,--gsframe
// part bare.so: -g0 -fomit-frame-pointer -nostartfiles -Wa,--gsframe -Wl,--no-eh-frame-hdr
// then: $OBJCOPY --remove-section=.eh_frame "$out+bare.so"
#include "../symbols/elf_facts.h"

typedef void Work(unsigned long rounds);

#ifdef PART_LIBRARY
static FT_FRAME void library_inner(Work *callback, unsigned long rounds)
{
    volatile char padding[200] = {0};
    callback(rounds + padding[0]);
}

FT_FRAME void library_outer(Work *callback, unsigned long rounds)
{
    library_inner(callback, rounds);
}

FT_FRAME void library_warm_up(unsigned long rounds)
{
    FT_SPIN(rounds);
}
#else
FT_SPINNER(spin_under_sframe)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ElfFile file = elf_read(ft_part("bare.so"));
    FT_PROVE(elf_section(file, ".sframe") && !elf_section(file, ".eh_frame"),
             "the library has other rules than SFrame");
    void *library = ft_dlopen(ft_part("bare.so"));
    void (*outer)(Work *, unsigned long) = ft_dlsym(library, "library_outer");
    ft_gate();
    ft_warm_up("sframe", ft_dlsym(library, "library_warm_up"));
    FT_PHASE ("sframe", rounds)
        outer(spin_under_sframe, rounds);
    ft_finish();
}
#endif
