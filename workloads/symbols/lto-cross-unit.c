// Link-time optimisation inlines functions from another file. DWARF then has their code in one unit
// and their names in another.
// sources: lto-cross-unit.other.c
// build: -flto
#include "elf_facts.h"

void outer_from_other_unit(unsigned long rounds);

static FT_FRAME __attribute__((flatten)) void containing_function(unsigned long rounds)
{
    outer_from_other_unit(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(!elf_symbol(elf_read(ft_program()), "outer_from_other_unit"), "it was not inlined");
    ft_gate();
    FT_PHASE ("inlined", rounds)
        containing_function(rounds);
    ft_finish();
}
