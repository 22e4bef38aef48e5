// Calls a function that is nearly all prologue and epilogue, in a tight loop, with frame pointers.
// Until the prologue has run, and again after the epilogue, the frame pointer is still the
// caller's. A profiler that follows it there shows tiny_function right below main.
#include <flametest/workload.h>

// Asking for the frame's address is what makes the compiler build one.
static FT_FRAME uintptr_t tiny_function(void)
{
    return (uintptr_t)__builtin_frame_address(0);
}

static FT_FRAME void call_in_tight_loop(unsigned long rounds)
{
    // Through a volatile pointer, so that no compiler can hoist the call.
    uintptr_t (*volatile call)(void) = tiny_function;
    FT_PROVE(call() < (uintptr_t)__builtin_frame_address(0), "tiny_function has no frame");
    for (uint64_t left = (uint64_t)rounds * 500; left; left--)
        call();
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("calls", rounds)
        call_in_tight_loop(rounds);
    ft_finish();
}
