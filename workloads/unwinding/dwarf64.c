// The debug information and the unwind rules are 64-bit DWARF, whose lengths start with an escape
// and whose offsets have eight bytes.
// requires: -gdwarf64
// build: -gdwarf64 -fno-dwarf2-cfi-asm -fomit-frame-pointer
// build: -fno-asynchronous-unwind-tables -fno-unwind-tables
#include "../symbols/elf_facts.h"
#include "chain.h"

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ElfFile program = elf_read(ft_program());
    const ElfW(Shdr) *rules = elf_section(program, ".debug_frame");
    FT_PROVE(rules && memcmp(program + rules->sh_offset, "\xff\xff\xff\xff", 4) == 0,
             "the rules are not 64-bit DWARF");
    ft_gate();
    FT_PHASE ("chain", rounds)
        outer_caller(rounds);
    ft_finish();
}
