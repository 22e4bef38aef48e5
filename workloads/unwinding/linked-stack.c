// A function goes on on a second stack, as split stacks and WebAssembly's continuations do. Its
// frame pointer and its unwind rules lead back to the first, which a copy of the stack does not
// hold.
#include <flametest/workload.h>

#include <sys/mman.h>

enum {
    STACK_BYTES = 1 << 20
};

void on_new_stack(unsigned long rounds, void (*work)(unsigned long), char *top);

static char *second_stack;

FT_SPINNER(spin_on_second_stack)

static FT_FRAME void after_switch(unsigned long rounds)
{
    FT_PROVE((uintptr_t)__builtin_frame_address(0) - (uintptr_t)second_stack < STACK_BYTES,
             "the stack was not switched");
    spin_on_second_stack(rounds);
}

static FT_FRAME void before_switch(unsigned long rounds)
{
    on_new_stack(rounds, after_switch, second_stack + STACK_BYTES / 2);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    second_stack =
        mmap(NULL, STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    FT_CHECK(second_stack != MAP_FAILED);
    ft_gate();
    FT_PHASE ("linked", rounds)
        before_switch(rounds);
    ft_finish();
}
