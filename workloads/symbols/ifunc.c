// A call goes through an indirect function, as calls of memcpy do. The symbol that is called marks
// the resolver, which ran once at start-up; the time belongs to the variant that it chose.
#include "elf_facts.h"

typedef void Variant(unsigned long rounds);

static FT_FRAME void spin_in_chosen_variant(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME Variant *resolve_variant(void)
{
    return spin_in_chosen_variant;
}

void dispatched(unsigned long rounds) __attribute__((ifunc("resolve_variant")));

static FT_FRAME void call_through_ifunc(unsigned long rounds)
{
    dispatched(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    const ElfW(Sym) *symbol = elf_symbol(elf_read(ft_program()), "dispatched");
    FT_PROVE(symbol && ELF64_ST_TYPE(symbol->st_info) == STT_GNU_IFUNC, "it is not an ifunc");
    ft_gate();
    FT_PHASE ("dispatched", rounds)
        call_through_ifunc(rounds);
    ft_finish();
}
