// Holds the pc at the first byte of a symbol, at the last byte of one, and at the byte after one,
// where code without a name begins. A look-up that is off by one names a neighbour, or nothing.
// The build has no DWARF, which would give the ranges a second time.
// build: -g0
#include "elf_facts.h"

void call_loop(unsigned long rounds, const void *code);
extern const char starts_with_loop[], ends_with_loop[], ends_before_loop[];

static size_t size_of_symbol(const char *name)
{
    const ElfW(Sym) *symbol = elf_symbol(elf_read(ft_program()), name);
    FT_PROVE(symbol && symbol->st_size > 0, "%s has no size", name);
    return symbol->st_size;
}

static FT_FRAME void hold_at(const char *code)
{
    FT_PROVE(memcmp(code, "\xe2\xfe", 2) == 0, "there is no loop at the edge of the symbol");
    FT_PHASE_SHARE ("edges", 0.5, rounds)
        call_loop(rounds, code);
}

static FT_FRAME void at_first_byte(const char *start)
{
    hold_at(start);
}

static FT_FRAME void at_last_byte(const char *end)
{
    hold_at(end - 1);
}

static FT_FRAME void at_byte_after(const char *end)
{
    hold_at(end);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    const char *end_in_loop = ends_with_loop + size_of_symbol("ends_with_loop");
    const char *end_before_loop = ends_before_loop + size_of_symbol("ends_before_loop");
    ft_gate();
    at_first_byte(starts_with_loop);
    at_last_byte(end_in_loop);
    at_byte_after(end_before_loop);
    ft_finish();
}
