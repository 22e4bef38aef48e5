// Spins in a library that has neither unwind tables nor frame pointers, then in ordinary code.
// Nothing leads from the library to its caller, so a profiler has to keep the leaf, stop, and count
// why. A mistaken one drops those samples, or fails in silence.
// part bare.so: -nostdlib $([[ $(${CC:-gcc} -dumpmachine) == aarch64* ]] ||
// part bare.so:     echo -Wl,--no-ld-generated-unwind-info)
// then: ! grep -qE "\.(eh|debug)_frame" "$out+bare.so"
#ifndef PART_LIBRARY

#include "../unwinding/proofs.h"
#include "ordinary.h"

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    void *library = ft_dlopen(ft_part("bare.so"));
    void (*spin_without_tables)(unsigned long) = ft_dlsym(library, "spin_without_tables");
    FT_PROVE(!has_eh_frame_rules(spin_without_tables), "the library has unwind tables");
    ft_gate();
    ft_warm_up("bare", ft_dlsym(library, "warm_library_up"));
    FT_PHASE ("bare", rounds)
        spin_without_tables(rounds);
    ordinary_phase();
    ft_finish();
}

#endif
