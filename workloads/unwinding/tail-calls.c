// make_call calls first_hop, which jumps to second_hop, which jumps to the leaf. The hops have left
// the stack, so the leaf returns straight to make_call; a profiler may put them back from DWARF's
// call sites. One that wants each call instruction to name its callee stops at the leaf.
// build: -O2 -foptimize-sibling-calls
#include <flametest/workload.h>

// Not FT_FRAME, which forbids tail calls under clang.
#define HOP __attribute__((noinline))

static void *volatile first_return_address;

static FT_FRAME void spin_after_tail_calls(unsigned long rounds)
{
    FT_PROVE(__builtin_return_address(0) == first_return_address, "the hops are on the stack");
    FT_SPIN(rounds);
}

HOP void second_hop(unsigned long rounds)
{
    spin_after_tail_calls(rounds);
}

HOP void first_hop(unsigned long rounds)
{
    first_return_address = __builtin_return_address(0);
    second_hop(rounds);
}

static FT_FRAME void make_call(unsigned long rounds)
{
    first_hop(rounds);
    first_return_address = NULL; // keeps this call from being a tail call too
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("leaf", rounds)
        make_call(rounds);
    ft_finish();
}
