// An indirect call goes through a retpoline, which overwrites its own return address with the
// target. A profiler that trusts the top of the stack there shows the target as the thunk's caller.
// processor: x86_64
// compiler: clang
// build: -mretpoline
#include "../symbols/elf_facts.h"

static FT_FRAME void brief_target(void)
{
    __asm__ volatile("");
}

static void (*volatile target)(void) = brief_target;

static FT_FRAME void call_often(unsigned long rounds)
{
    for (unsigned long left = rounds * 20; left > 0; left--)
        target();
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(elf_symbol(elf_read(ft_program()), "__llvm_retpoline_r11"), "there is no retpoline");
    ft_gate();
    FT_PHASE ("calls", rounds)
        call_often(rounds);
    ft_finish();
}
