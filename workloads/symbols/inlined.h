// Two functions inlined into a third, for the cases whose corner is where DWARF says so.
#pragma once

#include "elf_facts.h"

static inline __attribute__((always_inline)) void inner_inlined(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static inline __attribute__((always_inline)) void outer_inlined(unsigned long rounds)
{
    inner_inlined(rounds);
}

static FT_FRAME void containing_function(unsigned long rounds)
{
    outer_inlined(rounds);
}

static inline void prove_dwarf_lacks_inlined_calls(void)
{
    ElfFile program = elf_read(ft_program());
    const ElfW(Shdr) *names = elf_section(program, ".debug_str");
    FT_PROVE(names && !memmem(program + names->sh_offset, names->sh_size, "outer_inlined",
                              strlen("outer_inlined")),
             "the program itself describes the inlined calls");
}
