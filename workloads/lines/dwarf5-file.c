// Time goes to a function of this file and to one of a header. DWARF 5 counts a line table's files
// from 0, and earlier versions from 1. A profiler that counts the old way gives a function its
// neighbour's file, or none.
// build: -gdwarf-5
#include "../symbols/elf_facts.h"
#include "in_header.h"

static FT_FRAME void spin_in_main_file(unsigned long rounds)
{
    FT_SPIN(rounds); // line=main-file-loop
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(elf_section(elf_read(ft_program()), ".debug_line_str"),
             "the line table is not DWARF 5");
    ft_gate();
    FT_PHASE ("main-file", rounds)
        spin_in_main_file(rounds);
    FT_PHASE ("header", rounds)
        spin_in_header(rounds);
    ft_finish();
}
