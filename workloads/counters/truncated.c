// Spins below 100,000 frames, far past the limit of any sampling profiler. It has to keep the leaf
// end, and should count the cut as a limit of its own: not as a whole stack, nor as a fault in the
// program.
#include <flametest/workload.h>

#include <sys/resource.h>

enum {
    DEPTH = 100000,
    STACK_NEEDED = 4 << 20
};

static FT_FRAME void spin_at_bottom(uintptr_t top)
{
    FT_PROVE(top - (uintptr_t)__builtin_frame_address(0) > sizeof(void *) * 2 * DEPTH,
             "the compiler turned the recursion into a loop");
    FT_PHASE ("deep", rounds)
        FT_SPIN(rounds);
}

static FT_FRAME void recurse(unsigned depth, uintptr_t top)
{
    if (depth > 1)
        recurse(depth - 1, top);
    else
        spin_at_bottom(top);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    struct rlimit stack;
    FT_CHECK(getrlimit(RLIMIT_STACK, &stack) == 0);
    if (stack.rlim_cur < STACK_NEEDED)
        ft_skip("it needs a stack of %d KiB: raise ulimit -s", STACK_NEEDED / 1024);
    ft_gate();
    recurse(DEPTH, (uintptr_t)__builtin_frame_address(0));
    ft_finish();
}
