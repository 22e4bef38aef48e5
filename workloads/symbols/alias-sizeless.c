// Time goes to a function with two names, a local and a global one, and to assembly whose symbol
// has no size. A profiler that skips such symbols leaves it unnamed, or blames the one before it.
// The build has no DWARF, which would know only the local name.
// build: -g0
#include "elf_facts.h"

static FT_FRAME void local_alias(unsigned long rounds)
{
    FT_SPIN(rounds);
}

void spin_under_public_name(unsigned long rounds) __attribute__((alias("local_alias")));
void spin_without_size(unsigned long rounds);

static FT_FRAME void call_sizeless(unsigned long rounds)
{
    spin_without_size(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ElfFile program = elf_read(ft_program());
    const ElfW(Sym) *sizeless = elf_symbol(program, "spin_without_size");
    FT_PROVE(sizeless && sizeless->st_size == 0, "the assembly has a size");
    FT_PROVE(elf_symbol(program, "local_alias"), "the function has only one name");
    ft_gate();
    FT_PHASE ("aliased", rounds)
        spin_under_public_name(rounds);
    FT_PHASE ("sizeless", rounds)
        call_sizeless(rounds);
    ft_finish();
}
