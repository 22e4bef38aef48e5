// Each basic block lies in a section of its own, with its own symbol and its own unwind rules, as
// Propeller leaves them. Most of those rules begin in the middle of a frame.
// processor: x86_64
// compiler: clang
// build: -fbasic-block-sections=all -fomit-frame-pointer
#include "../symbols/elf_facts.h"
#include "chain.h"

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(elf_symbol(elf_read(ft_program()), "spin_in_chain.__part.1"),
             "the function is in one piece");
    ft_gate();
    FT_PHASE ("chain", rounds)
        outer_caller(rounds);
    ft_finish();
}
