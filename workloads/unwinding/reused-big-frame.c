// One call site runs two handlers in turn. Each has a large buffer that it never fills, and that of
// the second lies deeper, so it still holds the return addresses of the first. A profiler that
// remembers a stack by such words, or searches for them, takes the second stack for the first.
#include "proofs.h"

enum {
    BUFFER_SIZE = 36 << 10,
    STEP_SIZE = 8 << 10,
};

static uintptr_t first_leaf_frame;

static FT_FRAME void spin_below_first(unsigned long rounds)
{
    first_leaf_frame = (uintptr_t)__builtin_frame_address(0);
    FT_SPIN(rounds);
}

FT_SPINNER(spin_below_second)

static FT_FRAME void first_handler(unsigned long rounds)
{
    char buffer[BUFFER_SIZE];
    fill_padding(buffer, 0);
    spin_below_first(rounds);
}

static FT_FRAME void holds_old_words(unsigned long rounds)
{
    char buffer[BUFFER_SIZE];
    fill_padding(buffer, 0);
    FT_PROVE(first_leaf_frame - (uintptr_t)buffer < sizeof buffer,
             "the second buffer does not cover the first handler's callee");
    spin_below_second(rounds);
}

static FT_FRAME void second_handler(unsigned long rounds)
{
    PAD_FRAME(STEP_SIZE);
    holds_old_words(rounds);
}

static FT_FRAME void dispatch(void (*handler)(unsigned long), unsigned long rounds)
{
    handler(rounds);
}

// A page that was never touched would end some profilers' copy of the stack.
static FT_FRAME void touch_stack(void)
{
    PAD_FRAME(2 * BUFFER_SIZE);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    touch_stack();
    ft_gate();
    FT_PHASE ("both", rounds) {
        dispatch(first_handler, rounds);
        dispatch(second_handler, rounds);
    }
    ft_finish();
}
