// An indirect call goes through a retpoline, which overwrites its own return address with the
// target. A profiler that trusts the top of the stack there shows the target as the thunk's caller.
// Some processors take no sample inside a thunk, so now and then a call is made step by step, and
// a signal handler works while the thunk's word is on the stack.
// processor: x86_64
// compiler: clang
// build: -mretpoline
#include "../symbols/elf_facts.h"

#include <signal.h>
#include <ucontext.h>

enum {
    TRAP_FLAG = 0x100
};

static volatile unsigned long rounds_a_step;
static volatile greg_t callers_stack;

static FT_FRAME void spin_in_step(int number, siginfo_t *info, void *context)
{
    (void)number;
    (void)info;
    greg_t stack = ((ucontext_t *)context)->uc_mcontext.gregs[REG_RSP];
    if (!callers_stack)
        callers_stack = stack;
    if (stack == callers_stack - 2 * (greg_t)sizeof(void *))
        FT_SPIN(rounds_a_step);
}

static FT_FRAME void brief_target(void)
{
    __asm__ volatile("");
}

static void (*volatile target)(void) = brief_target;

static FT_FRAME void call_often(unsigned long rounds)
{
    for (unsigned long left = rounds * 20; left > 0; left--)
        target();
    rounds_a_step = rounds / 8 + 1;
    callers_stack = 0;
    __builtin_ia32_writeeflags_u64(__builtin_ia32_readeflags_u64() | TRAP_FLAG);
    __asm__ volatile("nop");
    target();
    __builtin_ia32_writeeflags_u64(__builtin_ia32_readeflags_u64() & ~TRAP_FLAG);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(elf_symbol(elf_read(ft_program()), "__llvm_retpoline_r11"), "there is no retpoline");
    struct sigaction action = {.sa_sigaction = spin_in_step, .sa_flags = SA_SIGINFO};
    FT_CHECK(sigaction(SIGTRAP, &action, NULL) == 0);
    ft_gate();
    FT_PHASE ("calls", rounds)
        call_often(rounds);
    ft_finish();
}
