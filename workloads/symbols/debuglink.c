// The program is stripped, and its .gnu_debuglink section names a debug file beside it. Only that
// file has the name of the static leaf; the caller is exported, so that every profiler names it.
// build: -rdynamic
// then: $OBJCOPY --only-keep-debug "$out" "$out+debug"
// then: $OBJCOPY --strip-all --add-gnu-debuglink="$out+debug" "$out"
#include "elf_facts.h"

static FT_FRAME void spin_named_in_debug_file(unsigned long rounds)
{
    FT_SPIN(rounds);
}

FT_FRAME void exported_caller(unsigned long rounds)
{
    spin_named_in_debug_file(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    prove_stripped_but_for(elf_read(ft_program()), ".gnu_debuglink");
    FT_PROVE(elf_symbol(elf_read(ft_part("debug")), "spin_named_in_debug_file"),
             "the debug file lacks the name");
    ft_gate();
    FT_PHASE ("stripped", rounds)
        exported_caller(rounds);
    ft_finish();
}
