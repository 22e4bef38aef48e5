// The time is spent in a function inlined into another, which is inlined into a real one. The
// stack holds only the real one; DWARF tells of the other two.
#include "inlined.h"

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ElfFile program = elf_read(ft_program());
    FT_PROVE(!elf_symbol(program, "outer_inlined") && !elf_symbol(program, "inner_inlined"),
             "the functions were not inlined");
    FT_PROVE(elf_section(program, ".debug_info"), "the program has no DWARF");
    ft_gate();
    FT_PHASE ("inlined", rounds)
        containing_function(rounds);
    ft_finish();
}
