// The program is stripped the way Fedora does it: the names of static functions are kept only in a
// small ELF file, packed with xz into .gnu_debugdata. The caller is exported, and named anyway.
// needs: xz xz-utils
// build: -rdynamic
// then: $OBJCOPY --only-keep-debug "$out" "$out+mini"
// then: $OBJCOPY --strip-all --keep-symbol=spin_named_in_minidebuginfo "$out+mini"
// then: xz --force "$out+mini"
// then: $OBJCOPY --strip-all --add-section .gnu_debugdata="$out+mini.xz" "$out"
// then: rm "$out+mini.xz"
#include "elf_facts.h"

static FT_FRAME void spin_named_in_minidebuginfo(unsigned long rounds)
{
    FT_SPIN(rounds);
}

FT_FRAME void exported_caller(unsigned long rounds)
{
    spin_named_in_minidebuginfo(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    prove_stripped_but_for(elf_read(ft_program()), ".gnu_debugdata");
    ft_gate();
    FT_PHASE ("stripped", rounds)
        exported_caller(rounds);
    ft_finish();
}
