// In a stripped library, the time goes to a static function that lies just after an exported one,
// which never runs. The leaf has no name. A profiler that takes the nearest symbol before an
// address, whatever its size, blames the idle function.
// part stripped.so: -s -fno-toplevel-reorder
#include "elf_facts.h"

#ifdef PART_LIBRARY
FT_FRAME void library_warm_up(unsigned long rounds)
{
    FT_SPIN(rounds);
}

FT_FRAME int exported_but_idle(void)
{
    return 1;
}

static FT_FRAME void spin_without_name(unsigned long rounds)
{
    FT_SPIN(rounds);
}

FT_FRAME void enter_stripped_library(unsigned long rounds)
{
    spin_without_name(rounds);
}

void (*const nameless_function)(unsigned long) = spin_without_name;
#else
int main(int argc, char **argv)
{
    ft_start(argc, argv);
    prove_stripped_but_for(elf_read(ft_part("stripped.so")), ".dynsym");
    void *library = ft_dlopen(ft_part("stripped.so"));
    void (*enter)(unsigned long) = ft_dlsym(library, "enter_stripped_library");
    uintptr_t nameless = *(uintptr_t *)ft_dlsym(library, "nameless_function");
    FT_PROVE((uintptr_t)ft_dlsym(library, "exported_but_idle") < nameless &&
                 nameless < (uintptr_t)enter,
             "the nameless function does not follow the idle one");
    ft_gate();
    ft_warm_up("nameless", ft_dlsym(library, "library_warm_up"));
    FT_PHASE ("nameless", rounds)
        enter(rounds);
    ft_finish();
}
#endif
