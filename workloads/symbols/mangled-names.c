// A call chain whose symbols are mangled: Rust's, C++'s, and C++'s with the suffix that gcc gives
// a specialised copy, on which strict demanglers give up. The build has no DWARF, which would
// offer the C names as well.
// build: -g0
#include "elf_facts.h"

#define COPY_SYMBOL "_ZN6shapes9spin_copyEm.constprop.0"

static void spin_copy(unsigned long rounds) __asm__(COPY_SYMBOL);
static void cpp_method(unsigned long rounds) __asm__("_ZN6shapes6Circle4drawEm");
static void rust_function(unsigned long rounds) __asm__("_ZN6canvas5paint17h5f3a9c0d71e2b846E");

static FT_FRAME void spin_copy(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME void cpp_method(unsigned long rounds)
{
    spin_copy(rounds);
}

static FT_FRAME void rust_function(unsigned long rounds)
{
    cpp_method(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(elf_symbol(elf_read(ft_program()), COPY_SYMBOL), "the names are not mangled");
    ft_gate();
    FT_PHASE ("mangled", rounds)
        rust_function(rounds);
    ft_finish();
}
