// Two functions are inlined one after the other into a third, and each phase spins in one of them.
// Only their address ranges tell them apart. A mistaken profiler names the first, or the last,
// whatever the address.
#include "elf_facts.h"

static inline __attribute__((always_inline)) void elder_inlined(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static inline __attribute__((always_inline)) void younger_inlined(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME void holds_siblings(unsigned long elder_rounds, unsigned long younger_rounds)
{
    elder_inlined(elder_rounds);
    younger_inlined(younger_rounds);
}

static FT_FRAME void run_elder(unsigned long rounds)
{
    holds_siblings(rounds, 0);
}

static FT_FRAME void run_younger(unsigned long rounds)
{
    holds_siblings(0, rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ElfFile program = elf_read(ft_program());
    FT_PROVE(!elf_symbol(program, "elder_inlined") && !elf_symbol(program, "younger_inlined"),
             "the functions were not inlined");
    ft_gate();
    FT_PHASE ("elder", rounds)
        run_elder(rounds);
    FT_PHASE ("younger", rounds)
        run_younger(rounds);
    ft_finish();
}
