// The linker has dropped a large function, but kept its DWARF with address 0. In a PIE that range
// covers the code which is really there.
// sources: discarded-function.unused.c
// build: -ffunction-sections -Wl,--gc-sections
#include "inlined.h"

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ElfFile program = elf_read(ft_program());
    const ElfW(Shdr) *names = elf_section(program, ".debug_str");
    FT_PROVE(!elf_symbol(program, "never_linked") &&
                 memmem(program + names->sh_offset, names->sh_size, "never_linked",
                        strlen("never_linked")),
             "the function is there, or its DWARF is not");
    ft_gate();
    FT_PHASE ("inlined", rounds)
        containing_function(rounds);
    ft_finish();
}
