// An inlined function only calls another inlined one, which spins. No instruction is the middle
// function's own, so its line is only in the DWARF entry of the call that it makes. A mistaken
// profiler gives every level the line of the loop, or each level the line of the one around it.
#include "../symbols/elf_facts.h"

static inline __attribute__((always_inline)) void inlined_spinner(unsigned long rounds)
{
    FT_SPIN(rounds); // line=inlined-loop
}

static inline __attribute__((always_inline)) void inlined_middle(unsigned long rounds)
{
    inlined_spinner(rounds); // line=middle-call
}

static FT_FRAME void holds_inlined_calls(unsigned long rounds)
{
    inlined_middle(rounds); // line=outer-call
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ElfFile program = elf_read(ft_program());
    FT_PROVE(!elf_symbol(program, "inlined_middle") && !elf_symbol(program, "inlined_spinner"),
             "the functions were not inlined");
    ft_gate();
    FT_PHASE ("inlined", rounds)
        holds_inlined_calls(rounds); // line=real-call
    ft_finish();
}
